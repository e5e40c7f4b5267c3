/* Static and heap types in a multi-phase module with state. */
#include <Python.h>
#include <structmember.h>

/* Written the way that extensions usually are. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

typedef struct {
    long pushes;
} module_state;

typedef struct {
    PyObject_HEAD double xy[2];
    PyObject *label;
    short rank;
    unsigned long long serial;
    char visible, initial;
    const char *unit;
} Point;

static PyTypeObject PointType;
static long live_points;

static PyObject *point_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    Point *self = (Point *)type->tp_alloc(type, 0);
    if (self == NULL) {
        return NULL;
    }
    self->unit = "mm";
    self->initial = 'p';
    live_points++;
    return (PyObject *)self;
}

static int point_init(Point *self, PyObject *args, PyObject *kwargs) {
    static char *names[] = {"x", "y", NULL};
    return PyArg_ParseTupleAndKeywords(args, kwargs, "|dd", names, self->xy, self->xy + 1) - 1;
}

static void point_dealloc(Point *self) {
    live_points--;
    Py_CLEAR(self->label);
    Py_TYPE(self)->tp_free(self);
}

static PyObject *point_repr(Point *self) {
    return PyUnicode_FromFormat("%s(%d, %d)", Py_TYPE(self)->tp_name, (int)self->xy[0],
                                (int)self->xy[1]);
}

static PyObject *point_add(PyObject *a, PyObject *b) {
    if (!PyObject_TypeCheck(a, &PointType) || !PyObject_TypeCheck(b, &PointType)) {
        Py_RETURN_NOTIMPLEMENTED;
    }
    double *p = ((Point *)a)->xy, *q = ((Point *)b)->xy;
    return PyObject_CallFunction((PyObject *)Py_TYPE(a), "dd", p[0] + q[0], p[1] + q[1]);
}

static PyObject *point_subtract(PyObject *a, PyObject *b) {
    return PyUnicode_FromFormat("%R minus %R", a, b);
}

static PyObject *point_compare(PyObject *a, PyObject *b, int op) {
    if (!PyObject_TypeCheck(b, &PointType)) {
        Py_RETURN_NOTIMPLEMENTED;
    }
    Py_RETURN_RICHCOMPARE(((Point *)a)->xy[0], ((Point *)b)->xy[0], op);
}

static Py_ssize_t point_length(PyObject *self) { return 2; }

static PyObject *point_item(Point *self, Py_ssize_t index) {
    return index == 0 || index == 1 ? PyFloat_FromDouble(self->xy[index])
                                    : PyErr_Format(PyExc_IndexError, "no axis %zd", index);
}

static int point_buffer(Point *self, Py_buffer *view, int flags) {
    return PyBuffer_FillInfo(view, (PyObject *)self, (void *)self->unit, 2, 1, flags);
}

static PyObject *point_sum(Point *self, void *scale) {
    return PyFloat_FromDouble((self->xy[0] + self->xy[1]) * (double)(intptr_t)scale);
}
static PyObject *point_origin(PyObject *type, PyObject *nothing) {
    return PyObject_CallNoArgs(type);
}
static PyObject *point_live(PyObject *null, PyObject *nothing) {
    return PyLong_FromLong(null == NULL ? live_points : -1);
}

static PyMethodDef point_methods[] = {
    {"origin", point_origin, METH_NOARGS | METH_CLASS},
    {"live", point_live, METH_NOARGS | METH_STATIC},
    {NULL},
};

static PyMemberDef point_members[] = {
    {"x", T_DOUBLE, offsetof(Point, xy)},
    {"label", T_OBJECT_EX, offsetof(Point, label)},
    {"rank", T_SHORT, offsetof(Point, rank)},
    {"serial", T_ULONGLONG, offsetof(Point, serial)},
    {"visible", T_BOOL, offsetof(Point, visible)},
    {"initial", T_CHAR, offsetof(Point, initial)},
    {"unit", T_STRING, offsetof(Point, unit), READONLY},
    {NULL},
};

static PyGetSetDef point_getset[] = {{"twice", (getter)point_sum, NULL, "Doubles.", (void *)2},
                                     {NULL}};
static PyNumberMethods point_as_number = {point_add, point_subtract};
static PySequenceMethods point_as_sequence = {point_length, 0, 0, (ssizeargfunc)point_item};
static PyBufferProcs point_as_buffer = {(getbufferproc)point_buffer};

/* By position, as older extensions do it. */
/* clang-format off */
static PyTypeObject PointType = {
    PyVarObject_HEAD_INIT(NULL, 0) "shapes.Point", sizeof(Point), 0, (destructor)point_dealloc,
    0, 0, 0, 0, (reprfunc)point_repr, &point_as_number, &point_as_sequence, 0, 0, 0, 0, 0, 0,
    &point_as_buffer, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, "A point.", 0, 0, point_compare,
    0, 0, 0, point_methods, point_members, point_getset, 0, 0, 0, 0, 0, (initproc)point_init, 0,
    point_new,
};
/* clang-format on */

static PyObject *pixel_negative(PyObject *self) { return PyUnicode_FromString("inverted"); }
static PyType_Slot pixel_slots[] = {{Py_nb_negative, pixel_negative}, {0}};
static PyType_Spec pixel_spec = {"shapes.Pixel", 0, 0, Py_TPFLAGS_DEFAULT, pixel_slots};

typedef struct {
    PyObject_HEAD PyObject *items, *dict;
} Stack;

static int stack_init(Stack *self, PyObject *args, PyObject *kwargs) {
    Py_XSETREF(self->items, PySequence_List(args));
    return self->items == NULL ? -1 : 0;
}

static void stack_dealloc(Stack *self) {
    PyTypeObject *type = Py_TYPE(self);
    Py_XDECREF(self->items);
    Py_XDECREF(self->dict);
    ((freefunc)PyType_GetSlot(type, Py_tp_free))(self);
    Py_DECREF(type);
}

static PyObject *stack_push(Stack *self, PyTypeObject *owner, PyObject *const *args, size_t count,
                            PyObject *names) {
    module_state *state = PyType_GetModuleState(owner);
    PyList_Append(self->items, args[0]);
    return PyLong_FromLong(++state->pushes);
}

static PyObject *stack_next(Stack *self) {
    return PyList_GET_SIZE(self->items) == 0 ? NULL : PyObject_CallMethod(self->items, "pop", NULL);
}
static PyObject *stack_get(Stack *self, PyObject *key) { return Py_BuildValue("sO", "got", key); }
static PyObject *stack_call(Stack *self, PyObject *args, PyObject *kwargs) {
    return Py_BuildValue("OO", args, kwargs != NULL ? kwargs : Py_None);
}
static PyObject *stack_enter(Stack *self, PyObject *nothing) { return Py_NewRef(self->items); }

static PyObject *stack_exit(Stack *self, PyObject *args) {
    PyObject *error = PyTuple_GET_ITEM(args, 1);
    PyList_Append(self->items, error);
    return PyBool_FromLong(PyErr_GivenExceptionMatches(error, PyExc_KeyError));
}

static PyMethodDef stack_methods[] = {
    {"push", _PyCFunction_CAST(stack_push), METH_METHOD | METH_FASTCALL | METH_KEYWORDS},
    {"__enter__", (PyCFunction)stack_enter, METH_NOARGS},
    {"__exit__", (PyCFunction)stack_exit, METH_VARARGS},
    {NULL},
};

static PyMemberDef stack_members[] = {
    {"items", T_OBJECT, offsetof(Stack, items), READONLY},
    {"__dictoffset__", T_PYSSIZET, offsetof(Stack, dict), READONLY},
    {NULL},
};

static PyType_Slot stack_slots[] = {
    {Py_tp_init, stack_init},       {Py_tp_dealloc, stack_dealloc}, {Py_tp_iter, PyObject_SelfIter},
    {Py_tp_iternext, stack_next},   {Py_mp_subscript, stack_get},   {Py_tp_call, stack_call},
    {Py_tp_methods, stack_methods}, {Py_tp_members, stack_members}, {0},
};
static PyType_Spec stack_spec = {"shapes.Stack", sizeof(Stack), 0, Py_TPFLAGS_DEFAULT, stack_slots};

static PyType_Slot no_slots[] = {{0}};
static PyType_Spec sealed_spec = {
    "shapes.Sealed", 0, 0, Py_TPFLAGS_DISALLOW_INSTANTIATION | Py_TPFLAGS_IMMUTABLETYPE, no_slots};

static PyObject *subclass_of(PyObject *module, PyObject *value) {
    return PyObject_CallFunction((PyObject *)&PyType_Type, "s(O){ss}", "Derived", Py_TYPE(value),
                                 "__module__", "shapes");
}

static PyObject *set(PyObject *module, PyObject *args) {
    PyObject *object, *name, *value = NULL;
    if (!PyArg_ParseTuple(args, "OO|O", &object, &name, &value) ||
        PyObject_SetAttr(object, name, value) < 0) {
        return NULL;
    }
    return PyObject_GetAttr(object, name);
}

static int add_type(PyObject *module, PyType_Spec *spec, PyTypeObject *base) {
    PyObject *type = PyType_FromModuleAndSpec(module, spec, (PyObject *)base);
    int status = type == NULL ? -1 : PyModule_AddType(module, (PyTypeObject *)type);
    Py_XDECREF(type);
    return status;
}

static int execute(PyObject *module) {
    return PyModule_AddType(module, &PointType) < 0 ||
                   add_type(module, &pixel_spec, &PointType) < 0 ||
                   add_type(module, &stack_spec, NULL) < 0 ||
                   add_type(module, &sealed_spec, NULL) < 0
               ? -1
               : 0;
}

static PyMethodDef functions[] = {
    {"subclass_of", subclass_of, METH_O}, {"set", set, METH_VARARGS}, {NULL}};
static PyModuleDef_Slot module_slots[] = {{Py_mod_exec, execute}, {0}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "shapes",  NULL,
                                 sizeof(module_state),  functions, module_slots};

PyMODINIT_FUNC PyInit_shapes(void) { return PyModuleDef_Init(&definition); }
