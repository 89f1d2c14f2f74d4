package dev.batchagg.io.parquet;

/** Which of a file's least and greatest values can be believed. */
enum Trust {
    /** Those that order as signed numbers, which is how old writers compared everything. */
    SIGNED_NUMBERS,
    /** All but decimals stored as bytes, which Arrow before 4.0 compared wrongly. */
    ALL_BUT_BYTE_DECIMALS,
    ALL;

    static Trust of(Footer footer) {
        if (!footer.hasColumnOrders()) {
            return SIGNED_NUMBERS;
        }
        return footer.createdBy().startsWith("parquet-cpp version") ? ALL_BUT_BYTE_DECIMALS : ALL;
    }

    boolean covers(ValueType valueType) {
        return switch (valueType.form()) {
            case BOOLEAN, SIGNED -> true;
            case FLOATING -> valueType.width() > Short.BYTES || this != SIGNED_NUMBERS;
            case UNSIGNED, TEXT, BYTES, UUID -> this != SIGNED_NUMBERS;
            case BIG_ENDIAN -> this == ALL;
            case INT96 -> false;
        };
    }
}
