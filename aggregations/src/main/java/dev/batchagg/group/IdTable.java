package dev.batchagg.group;

import java.util.Arrays;

/**
 * Gives keys the ids 0, 1, 2 and so on, as they first come. Subclasses hold the keys and do the probing.
 *
 * <p>A slot has a hash's top 32 bits over the id plus one, or is zero. The top bits also pick the first slot to try, so
 * growing needs nothing but the slots and walks them in order.
 */
abstract class IdTable {
    private static final int FIRST_SLOT_BITS = 10;
    private static final long TAG = -1L << 32;
    /** Tables that fit the cache are kept emptier, since a second probe is a mispredicted branch. */
    private static final int SPARSE_SLOTS = 1 << 15;

    long[] slots = new long[1 << FIRST_SLOT_BITS];
    private int shift = Long.SIZE - FIRST_SLOT_BITS;
    private long[] hashes = new long[16];
    private int size;

    final int size() {
        return size;
    }

    /** What the key's values hash to in every table. */
    final long hash(int id) {
        return hashes[id];
    }

    final int firstSlot(long hash) {
        return (int) (hash >>> shift);
    }

    final int nextSlot(int slot) {
        return (slot + 1) & (slots.length - 1);
    }

    static boolean mayMatch(long entry, long hash) {
        return ((entry ^ hash) & TAG) == 0;
    }

    static int id(long entry) {
        return (int) entry - 1;
    }

    /** Takes an empty slot for a new key. */
    final int insert(int slot, long slotHash, long valueHash) {
        int id = newId(valueHash);
        slots[slot] = (slotHash & TAG) | (id + 1);
        if (size > slots.length >> (slots.length <= SPARSE_SLOTS ? 3 : 1)) {
            grow();
        }
        return id;
    }

    /** An id for a key that is found some other way. */
    final int newId(long valueHash) {
        if (size == hashes.length) {
            hashes = Arrays.copyOf(hashes, 2 * size);
        }
        hashes[size] = valueHash;
        return size++;
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
        shift--;
        for (long entry : old) {
            if (entry != 0) {
                int slot = firstSlot(entry);
                while (slots[slot] != 0) {
                    slot = nextSlot(slot);
                }
                slots[slot] = entry;
            }
        }
    }

    long bytes() {
        return 8L * (slots.length + hashes.length);
    }
}
