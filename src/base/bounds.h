#ifndef TF_BOUNDS_H
#define TF_BOUNDS_H

/* The limits on input. tfrekey(7) lists them for users, so change both. */

#define MAX_INPUT_BYTES ((size_t)1 << 31) /* so that offsets fit 32 bits */
#define MAX_JSON_DEPTH 1000
#define MAX_HCL_BYTES ((size_t)16 << 20)
#define MAX_HCL_DEPTH 500
#define MAX_CALL_PATHS 1000
#define MAX_DIRECTORIES 200000 /* that are searched for roots */
#define MAX_ADDRESS_BYTES 65536
#define MAX_KEY_BYTES 8192
#define MAX_MODULE_DEPTH 100
#define MAX_STORED_INDEX ((int64_t)1 << 53) /* Terraform rounds larger ones */
#define MAX_PAD 100
#define MAX_CAPTURES 99
#define MAX_REGEX_STEPS 1000000
#define MAX_REGEX_HEAP_KIB 65536
#define MAX_ADDED_DEPENDENCIES 10000000

#endif
