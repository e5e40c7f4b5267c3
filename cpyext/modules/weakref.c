/* `weakref`: references and proxies, without the containers. */
#include "stand_in.h"

static PyObject *proxy(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *object, *callback = NULL;
    return PyArg_UnpackTuple(args, "proxy", 1, 2, &object, &callback)
               ? PyWeakref_NewProxy(object, callback)
               : NULL;
}

PyObject *cpy_init_weakref(void) {
    static PyMethodDef functions[] = {CPY_METHOD("proxy", proxy, METH_VARARGS), {0}};
    return cpy_with_names(cpy_stand_in("weakref", functions),
                          Py_BuildValue("{sOsOsOsO}", "ref", &_PyWeakref_RefType, "ReferenceType",
                                        &_PyWeakref_RefType, "ProxyType", &_PyWeakref_ProxyType,
                                        "CallableProxyType", &_PyWeakref_CallableProxyType));
}
