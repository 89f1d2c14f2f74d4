<?xml version="1.0" encoding="UTF-8"?>
<!-- At each midnight, waits for the _SUCCESS of the day that has just ended and runs the workflow on it. -->
<coordinator-app xmlns="uri:oozie:coordinator:0.5" name="batchagg-daily"
                 frequency="${coord:days(1)}" start="${start}" end="${end}" timezone="UTC">
  <controls>
    <timeout>1440</timeout>
    <!-- No day depends on another. -->
    <concurrency>2</concurrency>
  </controls>

  <datasets>
    <dataset name="events" frequency="${coord:days(1)}" initial-instance="2000-01-01T00:00Z" timezone="UTC">
      <uri-template>${events}/${YEAR}-${MONTH}-${DAY}</uri-template>
      <done-flag>_SUCCESS</done-flag>
    </dataset>
  </datasets>

  <input-events>
    <data-in name="yesterday" dataset="events">
      <instance>${coord:current(-1)}</instance>
    </data-in>
  </input-events>

  <action>
    <workflow>
      <app-path>${workflow}</app-path>
      <configuration>
        <property>
          <name>input</name>
          <value>${coord:dataIn('yesterday')}</value>
        </property>
        <property>
          <name>day</name>
          <value>${coord:formatTime(coord:dateOffset(coord:nominalTime(), -1, 'DAY'), 'yyyy-MM-dd')}</value>
        </property>
      </configuration>
    </workflow>
  </action>
</coordinator-app>
