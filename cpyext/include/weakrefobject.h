/* Weak references. */
#ifndef Py_WEAKREFOBJECT_H
#define Py_WEAKREFOBJECT_H

extern PyTypeObject _PyWeakref_RefType, _PyWeakref_ProxyType, _PyWeakref_CallableProxyType;

#define PyWeakref_CheckRef(object) PyObject_TypeCheck((object), &_PyWeakref_RefType)
#define PyWeakref_CheckRefExact(object) Py_IS_TYPE((object), &_PyWeakref_RefType)
#define PyWeakref_CheckProxy(object)                                                               \
    (Py_IS_TYPE((object), &_PyWeakref_ProxyType) ||                                                \
     Py_IS_TYPE((object), &_PyWeakref_CallableProxyType))
#define PyWeakref_Check(object) (PyWeakref_CheckRef(object) || PyWeakref_CheckProxy(object))

PyObject *PyWeakref_NewRef(PyObject *object, PyObject *callback);
PyObject *PyWeakref_NewProxy(PyObject *object, PyObject *callback);
PyObject *PyWeakref_GetObject(PyObject *reference);

#ifndef Py_LIMITED_API
struct _PyWeakReference {
    PyObject ob_base;
    PyObject *wr_object; /* None once it has died */
    PyObject *wr_callback;
    Py_hash_t hash;
    PyWeakReference *wr_prev, *wr_next;
};

#define PyWeakref_GET_OBJECT(reference) PyWeakref_GetObject(_PyObject_CAST(reference))
Py_ssize_t _PyWeakref_GetWeakrefCount(PyWeakReference *first);
void _PyWeakref_ClearRef(PyWeakReference *reference);
#endif

#endif
