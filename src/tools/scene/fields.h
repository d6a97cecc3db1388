/* The keys of a scene file. The reader, the writer and the error messages all work from these
 * tables, so a plain new key is one new row. */
#pragma once

#include "scene/scene.h"

enum { SCENE_FILE_VERSION = 1, MAX_FIELDS = 32 /* in a table */ };

typedef enum field_kind {
    FIELD_NUMBER,   /* float */
    FIELD_VECTOR,   /* scree_vec2 */
    FIELD_POSITION, /* that of a scree_body_def */
    FIELD_COUNT,    /* uint32_t */
    FIELD_INTEGER,  /* int32_t */
    FIELD_BOOLEAN,  /* bool */
    FIELD_FLAG,     /* one bit of a uint32_t */
    FIELD_FILTER,   /* uint64_t */
    FIELD_CHOICE,   /* int32_t, written as its name */
    FIELD_STRUCTURE /* has its own code in the reader and the writer */
} field_kind;

typedef struct field {
    const char *name;
    field_kind kind;
    uint32_t offset;
    double min,
        max; /* of a number, a count or an integer; if equal, the library checks the range */
    uint32_t flag;
    const char *(*name_of)(int32_t choice); /* from 0; null past the last */
} field;

/* Each ends with a null name. They describe scene_settings, scene_body and scene_shape. */
extern const field settings_fields[], body_fields[], shape_fields[];

/* How a type of geometry is spelled: one number, a pair, or with no numbers a list of points. The
 * numbers are fields of scree_geometry_def, under the library's names. */
typedef struct outline_form {
    const char *key;
    const char *layout;
    size_t number_count;
    field numbers[2];
} outline_form;

/* Indexed by scree_geometry_type. It ends with a null key. */
extern const outline_form outline_forms[];

/* Null if there is none. */
const field *field_named(const field *fields, const char *name);
bool field_differs(const field *f, const void *record, const void *defaults);
/* Of a field that has a member to itself, as every setting does. */
void field_copy(const field *f, const void *from, void *to);
/* The field whose name is the fewest edits away. */
const field *field_nearest(const field *fields, const char *name);
