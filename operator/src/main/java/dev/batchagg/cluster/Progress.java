package dev.batchagg.cluster;

/** Hears how far each stage has come. Calls come from the thread that runs the job, several times a second. */
public interface Progress {
    Progress NONE = (stage, share) -> {};

    /** Tells what share of the stage is done, from 0 to 1. */
    void update(String stage, double share);

    /** The stage is over, whether or not it succeeded. */
    default void end(String stage) {}
}
