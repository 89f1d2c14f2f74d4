package dev.batchagg.cluster;

import org.apache.hadoop.conf.Configuration;

class LocalClusterTest extends ClusterContract {
    @Override
    Cluster open(Configuration hadoop, Progress progress) {
        return new LocalCluster(2, MEMORY, hadoop, progress);
    }
}
