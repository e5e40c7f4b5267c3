/* Memory that crosses the boundary where it is, by the buffer protocol. */
#include "any.h"

typedef struct {
    PyVarObject ob_base;
    post_object *owner, *format;
    Py_buffer view;
    Py_ssize_t layout[]; /* the shape, then the strides */
} exporter;

static void exporter_dealloc(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    post_release(((exporter *)self)->owner);
    post_release(((exporter *)self)->format);
    PyObject_Free(self);
    Py_DECREF(type);
}

/* Only a memoryview asks, and it takes any layout. */
static int get_buffer(PyObject *self, Py_buffer *view, int Py_UNUSED(flags)) {
    *view = ((exporter *)self)->view;
    view->obj = Py_NewRef(self);
    return 0;
}

post_object *post_any_export(post_object *owner, int64_t address, post_object *format,
                             int64_t item_size, bool is_read_only, const post_object *layout) {
    static PyType_Slot slots[] = {
        {Py_tp_dealloc, exporter_dealloc}, {Py_bf_getbuffer, get_buffer}, {0}};
    static PyType_Spec spec = {"postc.Memory", sizeof(exporter), sizeof(Py_ssize_t),
                               Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
    static PyObject *type;
    int rank = (int)(((post_items *)layout)->count / 2);
    type = type != NULL ? type : PyType_FromSpec(&spec);
    exporter *self =
        type == NULL ? NULL : (exporter *)PyType_GenericAlloc((PyTypeObject *)type, 2 * rank);
    if (self == NULL) {
        return NULL;
    }
    self->owner = post_retained(owner);
    self->format = post_retained(format);
    self->view = (Py_buffer){
        .buf = (void *)(uintptr_t)address,
        .len = (Py_ssize_t)item_size,
        .itemsize = (Py_ssize_t)item_size,
        .readonly = is_read_only,
        .ndim = rank,
        .format = (char *)post_str_data(format),
        .shape = self->layout,
        .strides = self->layout + rank,
    };
    for (int index = 0; index < 2 * rank; index++) {
        self->layout[index] = (Py_ssize_t)((int64_t *)post_item_data(layout))[index];
        self->view.len *= index < rank ? self->layout[index] : 1;
    }
    PyObject *view = PyMemoryView_FromObject((PyObject *)self);
    Py_DECREF(self);
    return post_any_wrap(view);
}

int64_t post_any_item_address(const post_object *items) {
    return (int64_t)(uintptr_t)post_item_data(items);
}

/* To native code this is a buffer of bytes, whose items are at an offset that reaches the memory.
 */
typedef struct {
    post_items header;
    Py_buffer view;
} borrowed;

static void give_back(post_object *self) {
    PyBuffer_Release(&((borrowed *)self)->view);
    post_free(self, sizeof(borrowed));
}

post_object *post_any_borrow(const post_object *any) {
    static const post_type type = {
        .id = POST_ID_OPAQUE, .size = sizeof(post_items), .destroy = give_back};
    borrowed *self = (borrowed *)post_new(&type, sizeof(borrowed));
    self->header.count = 0;
    if (PyObject_GetBuffer(post_any_value(any), &self->view, PyBUF_RECORDS_RO) < 0) {
        post_free(self, sizeof(borrowed));
        return NULL;
    }
    return &self->header.header;
}

int64_t post_any_borrowed_address(const post_object *self) {
    return (int64_t)(uintptr_t)((borrowed *)self)->view.buf;
}

post_object *post_any_new_memoryview(const post_object *any) {
    return post_any_wrap(PyMemoryView_FromObject(post_any_value(any)));
}
