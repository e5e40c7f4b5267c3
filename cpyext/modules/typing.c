/* `typing`: names for annotations, which only have to exist and to take subscripts. */
#include "stand_in.h"

typedef struct {
    PyObject ob_base;
    const char *name;
} form;

static PyObject *form_repr(PyObject *self) {
    return PyUnicode_FromFormat("typing.%s", ((form *)self)->name);
}

static PyTypeObject form_type;
static form any = {CPY_STATIC(&form_type), "Any"}, either = {CPY_STATIC(&form_type), "Union"};

static PyObject *form_or(PyObject *a, PyObject *b) {
    return cpy_apply(Py_GenericAlias, &either.ob_base, PyTuple_Pack(2, a, b));
}

static PyNumberMethods form_as_number = {.nb_or = form_or};
static PyMappingMethods form_as_mapping = {.mp_subscript = Py_GenericAlias};
static PyTypeObject form_type = {CPY_TYPE("typing._SpecialForm", sizeof(form), 0),
                                 .tp_repr = form_repr, .tp_as_number = &form_as_number,
                                 .tp_as_mapping = &form_as_mapping};

#define FORM(name) {CPY_STATIC(&form_type), #name}
static form forms[] = {
    FORM(AbstractSet),
    FORM(Annotated),
    FORM(AnyStr),
    FORM(AsyncIterable),
    FORM(AsyncIterator),
    FORM(Awaitable),
    FORM(BinaryIO),
    FORM(Callable),
    FORM(ClassVar),
    FORM(Collection),
    FORM(Container),
    FORM(Coroutine),
    FORM(DefaultDict),
    FORM(Deque),
    FORM(Dict),
    FORM(Final),
    FORM(FrozenSet),
    FORM(Generator),
    FORM(Hashable),
    FORM(IO),
    FORM(Iterable),
    FORM(Iterator),
    FORM(List),
    FORM(Literal),
    FORM(Mapping),
    FORM(MutableMapping),
    FORM(MutableSequence),
    FORM(MutableSet),
    FORM(Never),
    FORM(NoReturn),
    FORM(Optional),
    FORM(Self),
    FORM(Sequence),
    FORM(Set),
    FORM(SupportsFloat),
    FORM(SupportsIndex),
    FORM(SupportsInt),
    FORM(TextIO),
    FORM(Tuple),
    FORM(Type),
    FORM(TypeAlias),
};

static PyObject *type_variable(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args),
                               PyObject *Py_UNUSED(kwargs)) {
    return &any.ob_base;
}

static PyObject *cast(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *kind, *value;
    return PyArg_UnpackTuple(args, "cast", 2, 2, &kind, &value) ? Py_NewRef(value) : NULL;
}

static PyMethodDef functions[] = {
    CPY_METHOD("TypeVar", type_variable, METH_WITH_KEYWORDS),
    CPY_METHOD("cast", cast, METH_VARARGS),
    CPY_METHOD("final", cpy_identity, METH_O),
    CPY_METHOD("overload", cpy_identity, METH_O),
    {0},
};

PyObject *cpy_init_typing(void) {
    static PyMethodDef generic[] = {CPY_CLASS_GETITEM, {0}};
    PyObject *module = cpy_stand_in("typing", functions);
    for (size_t index = 0; module != NULL && index < Py_ARRAY_LENGTH(forms); index++) {
        if (PyModule_AddObjectRef(module, forms[index].name, &forms[index].ob_base) < 0) {
            Py_CLEAR(module);
        }
    }
    return module == NULL
               ? NULL
               : cpy_with_names(module,
                                Py_BuildValue("{sOsOsOsN}", "Any", &any, "Union", &either,
                                              "TYPE_CHECKING", Py_False, "Generic",
                                              cpy_class((PyObject *)&PyType_Type, "typing",
                                                        "Generic", PyTuple_New(0), generic)));
}
