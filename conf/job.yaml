# A sample job: bin/batchagg --job conf/job.yaml --input sales.csv
#
# The keys are the flags' names, which docs/options.md lists. A flag replaces what this file says.
# Relative paths start at the working folder, not at this file's.

input: sales.csv
types:
  price: decimal(12,2)

group-by: [region, product]
sum: [price, units]
mean: [price]
median: [price]

where: "status <> 'cancelled'"
max-bad-rows: 1%

output-dir: results
output-name: sales_by_product
format: parquet
overwrite: true
write-bad-data: true
notes: Sales by region and product, without cancelled orders.
