<?xml version="1.0" encoding="UTF-8"?>
<!-- workflow.xml for Cloudera, whose action for Spark 3 has another name. -->
<workflow-app xmlns="uri:oozie:workflow:1.0" name="batchagg-day">
  <parameters>
    <property><name>jar</name></property>
    <property><name>javaHome</name></property>
    <property><name>input</name></property>
    <property><name>results</name></property>
    <property><name>day</name></property>
    <property><name>maxBadRows</name><value>1%</value></property>
  </parameters>

  <start to="aggregate"/>

  <action name="aggregate" retry-max="2" retry-interval="5">
    <spark3 xmlns="uri:oozie:spark3-action:1.0">
      <resource-manager>${resourceManager}</resource-manager>
      <name-node>${nameNode}</name-node>
      <master>yarn</master>
      <mode>cluster</mode>
      <name>batchagg-${day}</name>
      <class>dev.batchagg.cli.Main</class>
      <jar>${jar}</jar>
      <spark-opts>--conf spark.yarn.appMasterEnv.JAVA_HOME=${javaHome} --conf spark.executorEnv.JAVA_HOME=${javaHome}</spark-opts>
      <arg>--input=${input}</arg>
      <arg>--group-by=page</arg>
      <arg>--sum=bytes</arg>
      <arg>--distinct=user</arg>
      <arg>--median=millis</arg>
      <arg>--max-bad-rows=${maxBadRows}</arg>
      <arg>--write-bad-data</arg>
      <arg>--save-state</arg>
      <arg>--output-dir=${results}/days</arg>
      <arg>--output-name=${day}</arg>
      <arg>--overwrite</arg>
      <arg>--summary=${results}/summaries/${day}.json</arg>
    </spark3>
    <ok to="end"/>
    <error to="fail"/>
  </action>

  <kill name="fail">
    <message>Cannot aggregate ${day}. See ${results}/summaries/${day}.json. ${wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>

  <end name="end"/>
</workflow-app>
