/* Where each numbered slot lives. */
#include "internal.h"

typedef struct {
    uint16_t table; /* the offset of the table's pointer in the type; zero for the type itself */
    uint16_t offset;
} slot_place;

#define IN(table, layout, slot)                                                                    \
    [Py_##slot] = {offsetof(PyTypeObject, table), offsetof(layout, slot)}
#define TP(slot) [Py_##slot] = {0, offsetof(PyTypeObject, slot)}
#define AM(slot) IN(tp_as_async, PyAsyncMethods, slot)
#define BF(slot) IN(tp_as_buffer, PyBufferProcs, slot)
#define MP(slot) IN(tp_as_mapping, PyMappingMethods, slot)
#define NB(slot) IN(tp_as_number, PyNumberMethods, slot)
#define SQ(slot) IN(tp_as_sequence, PySequenceMethods, slot)

/* clang-format off */
static const slot_place places[CPY_SLOT_COUNT] = {
    BF(bf_getbuffer), BF(bf_releasebuffer), MP(mp_ass_subscript), MP(mp_length), MP(mp_subscript),
    NB(nb_absolute), NB(nb_add), NB(nb_and), NB(nb_bool), NB(nb_divmod), NB(nb_float),
    NB(nb_floor_divide), NB(nb_index), NB(nb_inplace_add), NB(nb_inplace_and),
    NB(nb_inplace_floor_divide), NB(nb_inplace_lshift), NB(nb_inplace_multiply), NB(nb_inplace_or),
    NB(nb_inplace_power), NB(nb_inplace_remainder), NB(nb_inplace_rshift), NB(nb_inplace_subtract),
    NB(nb_inplace_true_divide), NB(nb_inplace_xor), NB(nb_int), NB(nb_invert), NB(nb_lshift),
    NB(nb_multiply), NB(nb_negative), NB(nb_or), NB(nb_positive), NB(nb_power), NB(nb_remainder),
    NB(nb_rshift), NB(nb_subtract), NB(nb_true_divide), NB(nb_xor), SQ(sq_ass_item), SQ(sq_concat),
    SQ(sq_contains), SQ(sq_inplace_concat), SQ(sq_inplace_repeat), SQ(sq_item), SQ(sq_length),
    SQ(sq_repeat), TP(tp_alloc), TP(tp_base), TP(tp_bases), TP(tp_call), TP(tp_clear),
    TP(tp_dealloc), TP(tp_del), TP(tp_descr_get), TP(tp_descr_set), TP(tp_doc), TP(tp_getattr),
    TP(tp_getattro), TP(tp_hash), TP(tp_init), TP(tp_is_gc), TP(tp_iter), TP(tp_iternext),
    TP(tp_methods), TP(tp_new), TP(tp_repr), TP(tp_richcompare), TP(tp_setattr), TP(tp_setattro),
    TP(tp_str), TP(tp_traverse), TP(tp_members), TP(tp_getset), TP(tp_free), NB(nb_matrix_multiply),
    NB(nb_inplace_matrix_multiply), AM(am_await), AM(am_aiter), AM(am_anext), TP(tp_finalize),
    AM(am_send),
};
/* clang-format on */

void **cpy_slot_address(PyTypeObject *type, int slot) {
    slot_place place = places[slot];
    char *table = place.table == 0 ? (char *)type : *(char **)((char *)type + place.table);
    return table == NULL ? NULL : (void **)(table + place.offset);
}

void cpy_inherit_table_slots(PyTypeObject *type, PyTypeObject *base) {
    for (int slot = 1; slot < CPY_SLOT_COUNT; slot++) {
        void **own = cpy_slot_address(type, slot), **given = cpy_slot_address(base, slot);
        void **earlier = base->tp_base == NULL ? NULL : cpy_slot_address(base->tp_base, slot);
        if (places[slot].table != 0 && own != NULL && *own == NULL && given != NULL &&
            *given != NULL && (earlier == NULL || *earlier != *given)) {
            *own = *given;
        }
    }
}

void *PyType_GetSlot(PyTypeObject *type, int slot) {
    cpy_add_builtin_methods();
    if (slot <= 0 || slot >= CPY_SLOT_COUNT) {
        return cpy_bad_call();
    }
    void **address = PyType_Ready(type) < 0 ? NULL : cpy_slot_address(type, slot);
    return address == NULL ? NULL : *address;
}
