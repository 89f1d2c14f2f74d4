package dev.batchagg.aggregate.moments;

import dev.batchagg.wire.Decoder;
import java.util.Arrays;

/**
 * Each group's {@link Slot}s, one for each scale that its values need, so that no addition ever rounds or rescales.
 *
 * <p>Every group has a main slot at the main scale, which is chosen to take nearly all values. The rest go to a short
 * chain of side slots, which an index by group and scale spares most walks along.
 */
final class SlotTable {
    static final int NONE = -1;

    /** The index has about this many places for each side slot. */
    private static final int PLACES_FOR_EACH_SLOT = 4;

    private static final int MOST_INDEX_BITS = 8;

    private long[] main = new long[0];
    private int groups;
    private int mainScale;

    private long[] side = new long[0];
    private int sideSlots;
    private int[] sideScales = new int[0];
    // Both hold a side slot's number plus one, so that zero ends a chain.
    private int[] firstSide = new int[0];
    private int[] nextSide = new int[0];
    // At a group's number and a scale's low bits, the side slot that was last found there, plus one.
    private int[] index = new int[0];
    private int indexBits;
    private int indexedGroups;

    void grow(int count) {
        if (count * Slot.LONGS > main.length) {
            main = Arrays.copyOf(main, Math.max(count, groups + groups / 2) * Slot.LONGS);
        }
        for (; groups < count; groups++) {
            Slot.initialize(main, groups * Slot.LONGS);
        }
    }

    int groups() {
        return groups;
    }

    long[] main() {
        return main;
    }

    int mainScale() {
        return mainScale;
    }

    /** Moves whatever the main slots hold to side slots, and gives them another scale. */
    void changeMainScale(int scale) {
        if (scale == mainScale) {
            return;
        }
        for (int group = 0; group < groups; group++) {
            int at = group * Slot.LONGS;
            if (main[at + Slot.COUNT] > 0) {
                int slot = newSide(group, mainScale);
                System.arraycopy(main, at, side, slot * Slot.LONGS, Slot.LONGS);
                Arrays.fill(main, at, at + Slot.LONGS, 0);
                Slot.initialize(main, at);
            }
        }
        mainScale = scale;
    }

    /** The array of side slots, which is replaced as they are added. */
    long[] side() {
        return side;
    }

    void merge(int group, int scale, Decoder in) {
        if (scale == mainScale) {
            Slot.merge(main, group * Slot.LONGS, in);
        } else {
            int slot = sideFor(group, scale);
            Slot.merge(side, slot * Slot.LONGS, in);
        }
    }

    /** A group's side slot for a scale, which is added if need be. */
    int sideFor(int group, int scale) {
        int slot = group < indexedGroups ? index[place(group, scale)] - 1 : NONE;
        return slot != NONE && sideScales[slot] == scale ? slot : findAndIndex(group, scale);
    }

    private int place(int group, int scale) {
        return group << indexBits | (scale & ((1 << indexBits) - 1));
    }

    private int findAndIndex(int group, int scale) {
        int slot = find(group, scale);
        int capacity = main.length / Slot.LONGS;
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(PLACES_FOR_EACH_SLOT / 2 * sideSlots / capacity);
        bits = Math.min(MOST_INDEX_BITS, bits);
        if (bits > indexBits || group >= indexedGroups) {
            indexBits = bits;
            indexedGroups = capacity;
            index = new int[capacity << bits];
        }
        index[place(group, scale)] = slot + 1;
        return slot;
    }

    private int find(int group, int scale) {
        for (int slot = firstSide(group); slot != NONE; slot = nextSide[slot] - 1) {
            if (sideScales[slot] == scale) {
                return slot;
            }
        }
        return newSide(group, scale);
    }

    private int firstSide(int group) {
        return group < firstSide.length ? firstSide[group] - 1 : NONE;
    }

    private int newSide(int group, int scale) {
        if (group >= firstSide.length) {
            firstSide = Arrays.copyOf(firstSide, main.length / Slot.LONGS);
        }
        if (sideSlots == sideScales.length) {
            int capacity = sideSlots + sideSlots / 2 + 4;
            side = Arrays.copyOf(side, capacity * Slot.LONGS);
            sideScales = Arrays.copyOf(sideScales, capacity);
            nextSide = Arrays.copyOf(nextSide, capacity);
        }
        int slot = sideSlots++;
        Slot.initialize(side, slot * Slot.LONGS);
        sideScales[slot] = scale;
        nextSide[slot] = firstSide[group];
        firstSide[group] = slot + 1;
        return slot;
    }

    /** The first of a group's slots that hold a value, or {@link #NONE}. Main slots are numbered from -2 down. */
    int first(int group) {
        return main[group * Slot.LONGS + Slot.COUNT] > 0 ? -2 - group : firstSide(group);
    }

    int next(int slot) {
        return slot < 0 ? firstSide(-2 - slot) : nextSide[slot] - 1;
    }

    long[] array(int slot) {
        return slot < 0 ? main : side;
    }

    int offset(int slot) {
        return (slot < 0 ? -2 - slot : slot) * Slot.LONGS;
    }

    int scale(int slot) {
        return slot < 0 ? mainScale : sideScales[slot];
    }

    long read(int slot, int field) {
        return array(slot)[offset(slot) + field];
    }

    long bytes() {
        return 8L * (main.length + side.length + sideScales.length) + 4L * (firstSide.length + index.length);
    }
}
