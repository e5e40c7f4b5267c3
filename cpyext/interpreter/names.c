/* Variables that are found by name, and `super`. */
#include "interpreter.h"

PyObject *cpy_look_in(PyObject *mapping, PyObject *name) {
    if (PyDict_CheckExact(mapping)) {
        return Py_XNewRef(PyDict_GetItemWithError(mapping, name));
    }
    PyObject *value = PyObject_GetItem(mapping, name);
    if (value == NULL) {
        cpy_catch(PyExc_KeyError);
    }
    return value;
}

static PyObject *name_error(PyObject *type, const char *format, PyObject *name) {
    PyErr_Format(type, format, name);
    if (Py_IS_TYPE(cpy_raised, (PyTypeObject *)PyExc_NameError)) {
        PyObject *error = PyErr_GetRaisedException();
        PyObject_SetAttr(error, CPY_NAME("name"), name);
        PyErr_SetRaisedException(error);
    }
    return NULL;
}

static PyObject *undefined(PyObject *name) {
    return name_error(PyExc_NameError, "name '%U' is not defined", name);
}

PyObject *cpy_load_global(cpy_frame *frame, PyObject *name) {
    return cpy_load_name(frame, frame->base.f_globals, name);
}

PyObject *cpy_load_name(cpy_frame *frame, PyObject *mapping, PyObject *name) {
    PyObject *value = cpy_look_in(mapping, name);
    if (value == NULL && !PyErr_Occurred() && mapping != frame->base.f_globals) {
        value = Py_XNewRef(PyDict_GetItemWithError(frame->base.f_globals, name));
    }
    if (value == NULL && !PyErr_Occurred()) {
        value = cpy_look_in(frame->function->builtins, name);
    }
    return value != NULL || PyErr_Occurred() ? value : undefined(name);
}

int cpy_store_name(PyObject *mapping, PyObject *name, PyObject *value) {
    if (value != NULL) {
        return (PyDict_CheckExact(mapping) ? PyDict_SetItem : PyObject_SetItem)(mapping, name,
                                                                                value);
    }
    return PyObject_DelItem(mapping, name) < 0 ? cpy_status(undefined(name)) : 0;
}

PyObject *cpy_unbound(cpy_frame *frame, int slot) {
    cpy_code *code = cpy_code_of(frame);
    return PyBytes_AS_STRING(code->slot_kinds)[slot] & CPY_SLOT_FREE
               ? name_error(PyExc_NameError,
                            "cannot access free variable '%U' where it is not associated with a "
                            "value in enclosing scope",
                            ITEM(code->slot_names, slot))
               : name_error(
                     PyExc_UnboundLocalError,
                     "cannot access local variable '%U' where it is not associated with a value",
                     ITEM(code->slot_names, slot));
}

int cpy_set_up_annotations(PyObject *mapping) {
    PyObject *name = CPY_NAME("__annotations__"), *dict = cpy_look_in(mapping, name);
    if (dict == NULL && !PyErr_Occurred() && (dict = PyDict_New()) != NULL &&
        cpy_store_name(mapping, name, dict) < 0) {
        Py_CLEAR(dict);
    }
    return cpy_status(dict);
}

/* `operands` are what `super` names, the class and the instance. */
PyObject *cpy_super_attribute(PyObject *const *operands, PyObject *name, bool has_arguments) {
    if (operands[0] != (PyObject *)&PySuper_Type) {
        return cpy_then_with(
            PyObject_Vectorcall(operands[0], operands + 1, has_arguments ? 2 : 0, NULL),
            PyObject_GetAttr, name);
    }
    PyTypeObject *type = Py_TYPE(operands[2]);
    bool is_past = false, is_plain = !PyType_Check(operands[2]) && name != CPY_NAME("__class__");
    for (Py_ssize_t index = 0; is_plain && type->tp_mro != NULL && index < COUNT(type->tp_mro);
         index++) {
        PyTypeObject *base = (PyTypeObject *)ITEM(type->tp_mro, index);
        PyObject *found = is_past ? PyDict_GetItemWithError(base->tp_dict, name) : NULL;
        if (found != NULL) {
            return cpy_bind(found, operands[2], type);
        }
        is_past |= (PyObject *)base == operands[1];
    }
    return cpy_then_with(PyObject_Vectorcall(operands[0], operands + 1, 2, NULL), PyObject_GetAttr,
                         name);
}

/* What `super()` stands for in the function that calls it. Both are borrowed. */
int cpy_super_arguments(PyTypeObject **type, PyObject **instance) {
    cpy_frame *frame = cpy_this_thread.frame;
    if (frame == NULL || frame->base.f_code->co_argcount == 0) {
        return cpy_fail(PyExc_RuntimeError, "super(): no arguments");
    }
    cpy_code *code = cpy_code_of(frame);
    const char *kinds = PyBytes_AS_STRING(code->slot_kinds);
    *instance = frame->slots[0];
    *instance = *instance != NULL && (kinds[0] & CPY_SLOT_CELL) ? PyCell_GET(*instance) : *instance;
    if (*instance == NULL) {
        return cpy_fail(PyExc_RuntimeError, "super(): arg[0] deleted");
    }
    for (int slot = 0; slot < code->slot_count; slot++) {
        if ((kinds[slot] & CPY_SLOT_FREE) &&
            ITEM(code->slot_names, slot) == CPY_NAME("__class__")) {
            PyObject *owner = PyCell_GET(frame->slots[slot]);
            *type = (PyTypeObject *)owner;
            return owner == NULL ? cpy_fail(PyExc_RuntimeError, "super(): empty __class__ cell")
                   : PyType_Check(owner)
                       ? 0
                       : cpy_fail(PyExc_RuntimeError, "super(): __class__ is not a type (%s)",
                                  cpy_type_name(owner));
        }
    }
    return cpy_fail(PyExc_RuntimeError, "super(): __class__ cell not found");
}
