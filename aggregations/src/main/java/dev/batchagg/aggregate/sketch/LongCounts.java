package dev.batchagg.aggregate.sketch;

/** A count for each of some longs: open addressing over pairs of key and count, where a count of 0 is a free slot. */
final class LongCounts {
    private static final int OBJECT_BYTES = 40;

    private long[] slots = new long[4];
    private int size;

    int size() {
        return size;
    }

    /** Adds a positive number to the key's count. */
    void add(long key, long count) {
        int slot = find(key);
        if (slots[slot + 1] != 0) {
            slots[slot + 1] += count;
            return;
        }
        slots[slot] = key;
        slots[slot + 1] = count;
        size++;
        if (size * 8L > slots.length * 3L) {
            grow();
        }
    }

    long count(long key) {
        return slots[find(key) + 1];
    }

    /** The keys, in no set order. */
    long[] keys() {
        long[] keys = new long[size];
        for (int slot = 0, next = 0; next < size; slot += 2) {
            if (slots[slot + 1] != 0) {
                keys[next++] = slots[slot];
            }
        }
        return keys;
    }

    long bytes() {
        return OBJECT_BYTES + (long) Long.BYTES * slots.length;
    }

    private int find(long key) {
        int mask = slots.length - 2;
        // Each size of table has its own hash, or filling a small one in the order of a large one would be quadratic.
        int slot = (int) CellHash.mix(key + mask) & mask;
        while (slots[slot + 1] != 0 && slots[slot] != key) {
            slot = (slot + 2) & mask;
        }
        return slot;
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
        for (int slot = 0; slot < old.length; slot += 2) {
            if (old[slot + 1] != 0) {
                System.arraycopy(old, slot, slots, find(old[slot]), 2);
            }
        }
    }
}
