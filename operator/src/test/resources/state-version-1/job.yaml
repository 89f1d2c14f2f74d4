types: {weight: double}
time-column: time
granularity: hour
group-by: page
max: [amount, weight]
min: [amount]
sum: [amount, weight]
mean: [amount]
variance: [amount, weight]
distinct: [user, amount]
median: [amount, weight]
first: [amount]
last: [weight]
aggregate:
  - count(user) filter (where amount > 1) as large
  - approx_distinct(user) as about
  - approx_quantile(amount, 0.5) as middle
  - histogram(amount, 0, 3) as spread
