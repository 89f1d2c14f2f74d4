package dev.batchagg.group;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Gives keys the ids 0, 1, 2 and so on, as they first come. Subclasses hold the keys and do the probing.
 *
 * <p>A slot is zero, or has the id plus one in its low bits and some of the hash in the bits that this leaves. Slots are
 * ints because a lookup costs little more than the cache lines that it touches.
 *
 * <p>Keys are looked up a strip at a time. Loops without branches first guess each key's id and check the guess, so
 * that their cache misses overlap; only the keys that are left are probed one by one.
 */
abstract class IdTable {
    /** The slots that a strip touches stay in the first-level cache until its misses are probed. */
    static final int STRIP = 512;

    private static final int FIRST_SLOT_BITS = 8;

    /** Tables that fit the cache are kept emptier, since a second probe is a mispredicted branch. */
    private static final int SPARSE_SLOTS = 1 << 15;

    int[] slots = new int[1 << FIRST_SLOT_BITS];
    private int shift = Long.SIZE - FIRST_SLOT_BITS;
    private long[] hashes = new long[16];
    private long[] stripHashes = new long[0];
    private int[] stripMisses = new int[0];
    private final BitSet unlisted = new BitSet();
    private int size;
    private boolean mayRepeatKeys;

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

    final boolean mayMatch(int entry, long hash) {
        return ((entry ^ (int) hash) & -slots.length) == 0;
    }

    final int id(int entry) {
        return (entry & (slots.length - 1)) - 1;
    }

    static int isNonZero(long word) {
        return (int) ((word | -word) >>> 63);
    }

    final long[] stripHashes(int count) {
        if (stripHashes.length < count) {
            stripHashes = new long[count];
            stripMisses = new int[count];
        }
        return stripHashes;
    }

    final int[] stripMisses() {
        return stripMisses;
    }

    /** Writes the likeliest id for each hash, or -1, from {@code at} on: that of its first slot or of the next. */
    final void guess(long[] wanted, int count, int[] ids, int at) {
        int[] table = slots;
        for (int i = 0; i < count; i++) {
            int slot = firstSlot(wanted[i]);
            int other = isNonZero((table[slot] ^ (int) wanted[i]) & -table.length);
            int entry = table[(slot + other) & (table.length - 1)];
            // Checking another key's id would be one more cache miss.
            ids[at + i] = id(entry) | -isNonZero((entry ^ (int) wanted[i]) & -table.length);
        }
    }

    /** Guesses, leaves -1 where the id has another hash, and returns how many such {@link #stripMisses()} there are. */
    final int guessByHash(long[] wanted, int count, int[] ids, int at) {
        guess(wanted, count, ids, at);
        int missed = 0;
        for (int i = 0; i < count; i++) {
            int id = ids[at + i];
            int wrong = isNonZero((hashes[Math.max(id, 0)] ^ wanted[i]) | id >> 31);
            ids[at + i] = id | -wrong;
            stripMisses[missed] = i;
            missed += wrong;
        }
        return missed;
    }

    /** Forgets every key and keeps the arrays. */
    void clear() {
        Arrays.fill(slots, 0);
        unlisted.clear();
        mayRepeatKeys = false;
        size = 0;
    }

    /** Takes over the arrays of a table that is done with, which spares growing them again. For an empty table. */
    final void succeed(IdTable earlier) {
        slots = earlier.slots;
        shift = earlier.shift;
        hashes = earlier.hashes;
        clear();
    }

    /** Takes an empty slot for a new key. */
    final int insert(int slot, long hash) {
        slots[slot] = entry(size, hash);
        return add(hash);
    }

    /** An id for a key that is found some other way. */
    final int newId(long hash) {
        unlisted.set(size);
        return add(hash);
    }

    /** Whether some keys were given ids without a look at the others. */
    final boolean mayRepeatKeys() {
        return mayRepeatKeys;
    }

    /** Gives ids to many keys, which may have ids already. The new ones are written from {@code at} on. */
    final void newIds(long[] newHashes, int count, int[] ids, int at) {
        if (size + count > hashes.length) {
            hashes = Arrays.copyOf(hashes, 2 * (size + count));
        }
        System.arraycopy(newHashes, 0, hashes, size, count);
        unlisted.set(size, size + count);
        for (int i = 0; i < count; i++) {
            ids[at + i] = size + i;
        }
        size += count;
        mayRepeatKeys = true;
    }

    private int add(long hash) {
        if (size == hashes.length) {
            hashes = Arrays.copyOf(hashes, 2 * size);
        }
        hashes[size++] = hash;
        makeRoom();
        return size - 1;
    }

    /** Must come before lookups, since {@link #newIds} leaves the slots as they are. */
    final void makeRoom() {
        while (size > slots.length >> (slots.length <= SPARSE_SLOTS ? 3 : 1)) {
            grow();
        }
    }

    private int entry(int id, long hash) {
        return ((int) hash & -slots.length) | (id + 1);
    }

    private void grow() {
        slots = new int[2 * slots.length];
        shift--;
        for (int id = unlisted.nextClearBit(0); id < size; id = unlisted.nextClearBit(id + 1)) {
            int slot = firstSlot(hashes[id]);
            while (slots[slot] != 0) {
                slot = nextSlot(slot);
            }
            slots[slot] = entry(id, hashes[id]);
        }
    }

    long bytes() {
        return 4L * slots.length + 8L * hashes.length + 12L * stripHashes.length;
    }
}
