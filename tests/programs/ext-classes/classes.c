/* Types, their instances' memory, descriptors, weak references and struct sequences. A type is
 * never freed, so what these leave behind is not counted as a leak. */
#include "../ext-api/check.h"
#include <stddef.h>

typedef struct {
    PyVarObject ob_base;
    PyObject *dict;
    int number;
} thing;

static void finalize(PyObject *self) {
    record("finalized", PyLong_FromLong(((thing *)self)->number));
}

static int traverse(PyObject *self, visitproc visit, void *arg) {
    return _PyObject_VisitManagedDict(self, visit, arg);
}

static void managed_dealloc(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    if (PyObject_CallFinalizerFromDealloc(self) == 0) {
        PyObject_GC_UnTrack(self);
        PyObject_ClearWeakRefs(self);
        _PyObject_ClearManagedDict(self);
        PyObject_GC_Del(self);
        Py_DECREF(type);
    }
}

static PyObject *identify(PyObject *self, PyObject *nothing) { return Py_NewRef(self); }
static PyObject *constant(PyObject *self, void *text) { return PyUnicode_FromString(text); }
static int count_visit(PyObject *object, void *count) { return ++*(int *)count < 0; }

static PyMemberDef number = {"number", Py_T_INT, offsetof(thing, number)};
static PyModuleDef definition;

static PyTypeObject *managed_type(PyObject *module) {
    PyType_Slot slots[] = {{Py_tp_dealloc, managed_dealloc},
                           {Py_tp_traverse, traverse},
                           {Py_tp_finalize, finalize},
                           {Py_tp_new, PyType_GenericNew},
                           {0}};
    PyType_Spec spec = {"classes.Managed", sizeof(thing), 0,
                        Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_MANAGED_DICT |
                            Py_TPFLAGS_MANAGED_WEAKREF,
                        slots};
    return (PyTypeObject *)keep(PyType_FromModuleAndSpec(module, &spec, NULL));
}

static void check_instances(PyTypeObject *type) {
    PyObject *object = (PyObject *)PyObject_GC_New(thing, type), *name = E("'x'"), *value;
    NUMBER(PyObject_GC_IsTracked(object));
    PyObject_GC_Track(object);
    NUMBER(PyMember_SetOne((char *)object, &number, E("7")) + PyObject_GC_IsTracked(object));
    NUMBER(PyMember_SetOne((char *)object, &number, name));
    NEW(PyMember_GetOne((char *)object, &number));
    NEW(PyObject_GenericGetAttr(object, name));
    NUMBER(_PyObject_LookupAttr(object, name, &value));
    NUMBER(PyObject_GenericSetAttr(object, name, name) == 0 && PyObject_HasAttr(object, name));
    NEW(PyObject_GenericGetDict(object, NULL));
    NUMBER(PyObject_GenericSetDict(object, name, NULL));
    NUMBER(PyObject_GenericSetDict(object, E("dict(y=1)"), NULL));
    BORROWED(*_PyObject_GetDictPtr(object));
    NEW(_PyObject_GetState(object));
    PyObject *other = V("{}");
    NUMBER(_PyObject_GenericSetAttrWithDict(object, name, Py_True, other));
    NEW(_PyObject_GenericGetAttrWithDict(object, name, other, 0));
    NEW(_PyObject_GenericGetAttrWithDict(object, E("'z'"), other, 1));
    int visits = 0;
    NUMBER(traverse(object, count_visit, &visits) == 0 ? visits : -1);
    NUMBER(_PyObject_RealIsInstance(object, (PyObject *)type) +
           _PyObject_RealIsSubclass((PyObject *)type, E("object")));
    NUMBER(PyObject_HashNotImplemented(object));
    NUMBER(PyObject_RichCompareBool(object, name, Py_LT));
    NEW(PyObject_Type(object));

    define("log", V("[]"));
    PyObject *plain = keep(PyWeakref_NewRef(object, NULL)),
             *proxy = keep(PyWeakref_NewProxy(object, E("log.append"))),
             *dropped = keep(PyWeakref_NewRef(object, E("log.append")));
    keep(PyWeakref_NewRef(object, E("lambda reference: log.append(reference())")));
    NUMBER(plain == keep(PyWeakref_NewRef(object, Py_None)) &&
           PyWeakref_GetObject(proxy) == object);
    NUMBER(_PyWeakref_GetWeakrefCount(*(PyWeakReference **)PyObject_GET_WEAKREFS_LISTPTR(object)));
    _PyWeakref_ClearRef((PyWeakReference *)dropped);
    NEW(PyObject_GetAttrString(proxy, "y"));
    NEW(PyWeakref_NewRef(name, NULL));
    PyObject_CallFinalizer(object);
    NUMBER(PyObject_GC_IsFinalized(object));
    Py_DECREF(object);
    BORROWED(E("list(map(type, log))"));
    BORROWED(plain);
    NEW(PyObject_GetAttrString(proxy, "y"));
    NUMBER(PyObject_Hash(plain));

    object = PyUnstable_Object_GC_NewWithExtraData(type, 16);
    NUMBER(((char *)object)[sizeof(thing) + 15]);
    Py_DECREF(object);
}

static void check_variable_sizes(void) {
    static PyTypeObject plain = {PyVarObject_HEAD_INIT(NULL, 0).tp_name = "classes.Plain",
                                 .tp_basicsize = sizeof(thing), .tp_itemsize = 4,
                                 .tp_flags = Py_TPFLAGS_ITEMS_AT_END};
    static PyTypeObject collected = {PyVarObject_HEAD_INIT(NULL, 0).tp_name = "classes.Collected",
                                     .tp_basicsize = sizeof(thing), .tp_itemsize = 4,
                                     .tp_flags = Py_TPFLAGS_HAVE_GC, .tp_traverse = traverse};
    NUMBER(PyType_Ready(&plain) + PyType_Ready(&collected));
    thing *grown = PyObject_GC_NewVar(thing, &collected, 1);
    grown->number = 5;
    grown = PyObject_GC_Resize(thing, grown, 900);
    NUMBER(grown->number + Py_SIZE(grown));
    PyObject *objects[] = {(PyObject *)grown,
                           PyType_GenericAlloc(&plain, 3),
                           (PyObject *)PyObject_NewVar(thing, &plain, 2),
                           (PyObject *)PyObject_InitVar(PyObject_Malloc(sizeof(thing)), &plain, 0),
                           (PyObject *)PyObject_New(thing, &plain),
                           PyObject_Init(PyObject_Malloc(sizeof(thing)), &plain)};
    for (size_t index = 0; index < COUNT(objects); index++) {
        NUMBER(PyObject_GetItemData(objects[index]) == (thing *)objects[index] + 1);
        NEW(PyObject_Str(keep(objects[index])));
    }
}

static void check_types(PyObject *module, PyTypeObject *type) {
    static PyMethodDef method = {"identify", identify, METH_NOARGS};
    static PyGetSetDef getset = {"constant", constant, NULL, NULL, "text"};
    PyObject *dict = keep(PyType_GetDict(type));
    PyDict_SetItemString(dict, "method", keep(PyDescr_NewMethod(type, &method)));
    PyDict_SetItemString(dict, "of_class", keep(PyDescr_NewClassMethod(type, &method)));
    PyDict_SetItemString(dict, "number", keep(PyDescr_NewMember(type, &number)));
    PyDict_SetItemString(dict, "constant", keep(PyDescr_NewGetSet(type, &getset)));
    PyType_Modified(type);
    PyType_ClearCache();
    define("Managed", (PyObject *)type);

    PyType_Slot none[] = {{0}};
    PyObject *meta = keep(PyType_FromSpecWithBases(
        &(PyType_Spec){"classes.Meta", 0, 0, Py_TPFLAGS_BASETYPE, none}, (PyObject *)&PyType_Type));
    PyTypeObject *derived = (PyTypeObject *)keep(
        PyType_FromMetaclass((PyTypeObject *)meta, NULL,
                             &(PyType_Spec){"a.b.Derived", -16, 0, 0, none}, (PyObject *)type));
    NEW(PyObject_Type((PyObject *)derived));
    NEW(PyType_GetQualName(derived));
    TEXT(_PyType_Name(derived));
    NUMBER(PyType_GetFlags(derived) & (Py_TPFLAGS_HEAPTYPE | Py_TPFLAGS_BASETYPE |
                                       Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_MANAGED_DICT));
    NUMBER(PyType_GetModule(type) == module &&
           PyType_GetModuleByDef(derived, &definition) == module);
    BORROWED(PyType_GetModule(derived));
    BORROWED(PyType_GetModuleByDef(&PyList_Type, &definition));
    BORROWED(_PyType_Lookup(derived, E("'constant'")));
    PyObject *object = PyObject_CallNoArgs((PyObject *)derived);
    NUMBER(PyType_GetTypeDataSize(derived) + ((char *)PyObject_GetTypeData(object, derived))[15]);
    Py_DECREF(object);
    NEW(PyType_FromSpecWithBases(&(PyType_Spec){"a.Sub", 0, 0, 0, none}, (PyObject *)derived));
    NEW(PyType_FromSpec(&(PyType_Spec){"a.Bad", 0, 0, 0, (PyType_Slot[]){{999, identify}, {0}}}));

    define("ref", (PyObject *)&_PyWeakref_RefType);
}

static void check_struct_sequences(void) {
    static PyStructSequence_Field fields[] = {{"a", "First."}, {"b"}, {NULL}, {"hidden"}, {NULL}};
    static PyTypeObject first, second;
    fields[2].name = PyStructSequence_UnnamedField;
    PyStructSequence_Desc description = {"classes.Record", "Text.", fields, 3};
    PyStructSequence_InitType(&first, &description);
    NUMBER(PyStructSequence_InitType2(&second, &description));
    PyTypeObject *types[] = {
        &first, &second, (PyTypeObject *)keep((PyObject *)PyStructSequence_NewType(&description))};
    for (size_t index = 0; index < COUNT(types); index++) {
        PyObject *value = keep(PyStructSequence_New(types[index]));
        for (int field = 0; field < 4; field++) {
            PyStructSequence_SetItem(value, field, PyLong_FromLong(1000 + field));
        }
        BORROWED(PyStructSequence_GetItem(value, 3));
        define("r", value);
        BORROWED(
            E("(r, r.b, r.hidden, len(r), r [1:], r == tuple(r), r.n_fields, r.__match_args__, "
              "type(r).a.__doc__, type(r)((1, 2, 3), dict(hidden=4)).hidden)"));
        BORROWED(E("type(r)([1])"));
    }
}

static PyObject *proxy(PyObject *module, PyObject *object) {
    return PyWeakref_NewProxy(object, NULL);
}

static PyObject *run(PyObject *module, PyObject *script) {
    begin_checks();
    PyTypeObject *type = managed_type(module);
    check_instances(type);
    check_variable_sizes();
    check_types(module, type);
    check_struct_sequences();
    define("proxy", keep(PyObject_GetAttrString(module, "proxy")));
    run_script(PyUnicode_AsUTF8(script));
    return end_checks();
}

static void say_goodbye(void) { puts("at exit"); }

static PyObject *leave(PyObject *module, PyObject *nothing) {
    PySys_WriteStdout("%d %s\n", Py_AtExit(say_goodbye), "written");
    PySys_FormatStdout("%R\n", Py_Ellipsis);
    if (_Py_IsFinalizing()) {
        Py_FatalError("too late");
    }
    Py_Exit(3);
}

static PyMethodDef functions[] = {
    {"run", run, METH_O}, {"proxy", proxy, METH_O}, {"leave", leave, METH_NOARGS}, {NULL}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "classes", NULL, -1, functions};

PyMODINIT_FUNC PyInit_classes(void) { return PyModule_Create(&definition); }
