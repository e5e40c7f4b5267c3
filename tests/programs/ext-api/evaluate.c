/* Evaluates Python's expressions through the C API, so that a check of a built-in type takes one
 * line. There are literals, displays, operators, calls, attributes, subscripts and `lambda`, but no
 * `and`, `or`, `if`, comprehensions or chained comparisons. A script's line may also be `NAME =
 * VALUE`, or start with `for NAME in VALUES:`. Every value is kept, so the code borrows them all.
 */
#define PY_SSIZE_T_CLEAN
#include "check.h"

static PyObject *lines, *scratch, *globals;

PyObject *keep(PyObject *object) {
    if (object != NULL) {
        PyList_Append(scratch, object);
        Py_DECREF(object);
    }
    return object;
}

/* The sweep of failing allocations is for the operations that a script asks for, and not for the
 * evaluator, which checks nothing. */
static void pause_failures(int pauses) {
    char *flag = getenv("FAILING_IS_PAUSED");
    if (flag != NULL) {
        *flag = pauses ? '1' : '0';
    }
}

static int is_in_script;

PyObject *keep_tested(PyObject *result) {
    pause_failures(1);
    return keep(result);
}

#define TESTED(operation) (pause_failures(!is_in_script), keep_tested(operation))

static PyObject *without_addresses(PyObject *line) {
    char *text = strdup(PyUnicode_AsUTF8(line));
    for (char *at = text; (at = strstr(at, " at 0x")) != NULL;) {
        at += strlen(" at 0x");
        char *rest = at + strspn(at, "0123456789abcdef");
        memmove(at, rest, strlen(rest) + 1);
    }
    line = keep(PyUnicode_FromString(text));
    free(text);
    return line;
}

void record(const char *call, PyObject *result) {
    PyObject *error = PyErr_GetRaisedException();
    PyObject *line = error != NULL
                         ? PyUnicode_FromFormat("%s: raises %s %A", call, Py_TYPE(error)->tp_name,
                                                keep(PyObject_Str(error)))
                         : PyUnicode_FromFormat("%s: %A", call, result);
    PyList_Append(lines, without_addresses(line));
    Py_DECREF(line);
    Py_XDECREF(error);
    Py_XDECREF(result);
}

typedef struct {
    const char *at;
    PyObject *locals;
} parser;

static PyObject *expression(parser *from, int least);

static int take(parser *from, const char *token) {
    from->at += strspn(from->at, " ");
    size_t size = strlen(token);
    int found = strncmp(from->at, token, size) == 0 &&
                !(Py_ISALPHA(*token) && (Py_ISALNUM(from->at[size]) || from->at[size] == '_'));
    from->at += found ? size : 0;
    return found;
}

static int sees(parser *from, const char *characters) {
    take(from, "");
    return strchr(characters, *from->at) != NULL;
}

static PyObject *word(parser *from) {
    take(from, "");
    const char *start = from->at;
    while (Py_ISALNUM(*from->at) || *from->at == '_') {
        from->at++;
    }
    return keep(PyUnicode_FromStringAndSize(start, from->at - start));
}

static const char *string_end(const char *at) {
    for (char quote = *at++; *at != quote;) {
        at += *at == '\\' ? 2 : 1;
    }
    return at + 1;
}

static PyObject *string(parser *from, int is_bytes) {
    const char *start = from->at + 1;
    from->at = string_end(from->at);
    Py_ssize_t size = from->at - 1 - start;
    return keep(is_bytes ? PyBytes_DecodeEscape(start, size, NULL, 0, NULL)
                         : PyUnicode_DecodeUnicodeEscape(start, size, NULL));
}

static PyObject *number(parser *from) {
    const char *start = from->at;
    while (Py_ISALNUM(*from->at) || *from->at == '.' || (*from->at == '-' && from->at[-1] == 'e')) {
        from->at++;
    }
    PyObject *text = keep(PyUnicode_FromStringAndSize(start, from->at - start));
    return keep(from->at[-1] == 'j' ? PyObject_CallOneArg((PyObject *)&PyComplex_Type, text)
                : start[1] != 'x' && strpbrk(PyUnicode_AsUTF8(text), ".e")
                    ? PyFloat_FromString(text)
                    : PyLong_FromUnicodeObject(text, 0));
}

/* `closure` holds the parameters, the body and the outer variables. Keywords are put in `kwargs`.
 */
static PyObject *call_lambda(PyObject *closure, PyObject *args, PyObject *kwargs) {
    PyObject *names = PyTuple_GET_ITEM(closure, 0), *outer = scratch;
    pause_failures(1);
    scratch = PyList_New(0);
    parser body = {PyUnicode_AsUTF8(PyTuple_GET_ITEM(closure, 1)),
                   keep(PyDict_Copy(PyTuple_GET_ITEM(closure, 2)))};
    for (Py_ssize_t index = 0; index < Py_MIN(PyList_GET_SIZE(names), PyTuple_GET_SIZE(args));
         index++) {
        PyDict_SetItem(body.locals, PyList_GET_ITEM(names, index), PyTuple_GET_ITEM(args, index));
    }
    PyDict_SetItemString(body.locals, "args", args);
    PyDict_SetItemString(body.locals, "kwargs", kwargs != NULL ? kwargs : V("{}"));
    PyObject *result = Py_XNewRef(expression(&body, 0));
    Py_SETREF(scratch, outer);
    return result;
}

static PyObject *lambda(parser *from) {
    static PyMethodDef definition = {"lambda", _PyCFunction_CAST(call_lambda),
                                     METH_VARARGS | METH_KEYWORDS};
    PyObject *names = V("[]");
    while (!take(from, ":")) {
        PyList_Append(names, word(from));
        take(from, ",");
    }
    const char *start = from->at;
    for (int depth = 0; *from->at != 0 && (depth > 0 || !strchr(",)]}", *from->at));) {
        depth += (strchr("([{", *from->at) != NULL) - (strchr(")]}", *from->at) != NULL);
        from->at = strchr("'\"", *from->at) ? string_end(from->at) : from->at + 1;
    }
    PyObject *closure =
        V("Os#N", names, start, (Py_ssize_t)(from->at - start), PyDict_Copy(from->locals));
    return keep(PyInstanceMethod_New(keep(PyCFunction_New(&definition, closure))));
}

/* A list of the expressions up to the bracket. Those after `NAME=`, or after `KEY:`, go in `dict`.
 */
static PyObject *items(parser *from, const char *bracket, PyObject *dict, int *had_comma) {
    PyObject *list = V("[]");
    while (!take(from, bracket)) {
        parser ahead = *from;
        PyObject *key = word(&ahead);
        int is_named = *ahead.at == '=' && ahead.at[1] != '=' && ahead.at++;
        from->at = is_named ? ahead.at : from->at;
        PyObject *value = expression(from, 0);
        if (value != NULL && take(from, ":")) {
            is_named = 1;
            key = value;
            value = expression(from, 0);
        }
        if (value == NULL ||
            (is_named ? PyDict_SetItem(dict, key, value) : PyList_Append(list, value)) < 0) {
            return NULL;
        }
        *had_comma |= take(from, ",");
    }
    return list;
}

static PyObject *atom(parser *from) {
    PyObject *dict = V("{}"), *list;
    int had_comma = 0;
    if (take(from, "(")) {
        list = items(from, ")", dict, &had_comma);
        return list == NULL                               ? NULL
               : PyList_GET_SIZE(list) == 1 && !had_comma ? PyList_GET_ITEM(list, 0)
                                                          : keep(PyList_AsTuple(list));
    }
    if (take(from, "[")) {
        return items(from, "]", dict, &had_comma);
    }
    if (take(from, "{")) {
        list = items(from, "}", dict, &had_comma);
        return list == NULL ? NULL : PyList_GET_SIZE(list) == 0 ? dict : keep(PySet_New(list));
    }
    if (take(from, "lambda")) {
        return lambda(from);
    }
    int is_bytes =
        from->at[0] == 'b' && from->at[1] != 0 && strchr("'\"", from->at[1]) && from->at++;
    if (*from->at == '\'' || *from->at == '"') {
        return string(from, is_bytes);
    }
    if (Py_ISDIGIT(*from->at)) {
        return number(from);
    }
    PyObject *name = word(from), *scopes[] = {from->locals, globals, PyEval_GetBuiltins()};
    for (size_t index = 0; index < COUNT(scopes); index++) {
        if (PyDict_Contains(scopes[index], name)) {
            return keep(PyObject_GetItem(scopes[index], name));
        }
    }
    fprintf(stderr, "the check cannot be read at `%s%s`\n", PyUnicode_AsUTF8(name), from->at);
    _Exit(1);
}

static PyObject *subscript(parser *from) {
    PyObject *parts[3] = {NULL};
    int count = 0;
    do {
        if (!sees(from, ":]") && (parts[count] = expression(from, 0)) == NULL) {
            return NULL;
        }
    } while (++count < 3 && take(from, ":"));
    take(from, "]");
    return count == 1 ? parts[0] : keep(PySlice_New(parts[0], parts[1], parts[2]));
}

static PyObject *primary(parser *from) {
    PyObject *value = atom(from), *part;
    while (value != NULL) {
        if (take(from, ".")) {
            part = word(from);
            value = TESTED(PyObject_GetAttr(value, part));
        } else if (take(from, "[")) {
            value = (part = subscript(from)) == NULL ? NULL : TESTED(PyObject_GetItem(value, part));
        } else if (take(from, "(")) {
            PyObject *kwargs = V("{}");
            part = items(from, ")", kwargs, &(int){0});
            part = part == NULL ? NULL : keep(PyList_AsTuple(part));
            kwargs = PyDict_Size(kwargs) ? kwargs : NULL;
            value = part == NULL ? NULL : TESTED(PyObject_Call(value, part, kwargs));
        } else {
            break;
        }
    }
    return value;
}

static PyObject *power(PyObject *a, PyObject *b) { return PyNumber_Power(a, b, Py_None); }
static PyObject *power_in_place(PyObject *a, PyObject *b) {
    return PyNumber_InPlacePower(a, b, Py_None);
}
static PyObject *is(PyObject *a, PyObject *b) { return PyBool_FromLong(a == b); }

static PyObject *in(PyObject *a, PyObject *b) {
    int found = PySequence_Contains(b, a);
    return found < 0 ? NULL : PyBool_FromLong(found);
}

/* A longer token comes before its prefixes. `a += b` is an expression, which assigns nothing. */
static PyObject *expression(parser *from, int least) {
    enum { UNARY = 8 };
    const struct {
        const char *token;
        int level;
        binaryfunc function;
        int comparison;
    } operators[] = {
        {"**=", 1, power_in_place},
        {"//=", 1, PyNumber_InPlaceFloorDivide},
        {"<<=", 1, PyNumber_InPlaceLshift},
        {">>=", 1, PyNumber_InPlaceRshift},
        {"+=", 1, PyNumber_InPlaceAdd},
        {"-=", 1, PyNumber_InPlaceSubtract},
        {"*=", 1, PyNumber_InPlaceMultiply},
        {"/=", 1, PyNumber_InPlaceTrueDivide},
        {"%=", 1, PyNumber_InPlaceRemainder},
        {"@=", 1, PyNumber_InPlaceMatrixMultiply},
        {"&=", 1, PyNumber_InPlaceAnd},
        {"|=", 1, PyNumber_InPlaceOr},
        {"^=", 1, PyNumber_InPlaceXor},
        {"**", 9, power},
        {"//", 7, PyNumber_FloorDivide},
        {"<<", 5, PyNumber_Lshift},
        {">>", 5, PyNumber_Rshift},
        {"<=", 1, NULL, Py_LE},
        {">=", 1, NULL, Py_GE},
        {"==", 1, NULL, Py_EQ},
        {"!=", 1, NULL, Py_NE},
        {"<", 1, NULL, Py_LT},
        {">", 1, NULL, Py_GT},
        {"is", 1, is},
        {"in", 1, in},
        {"|", 2, PyNumber_Or},
        {"^", 3, PyNumber_Xor},
        {"&", 4, PyNumber_And},
        {"+", 6, PyNumber_Add},
        {"-", 6, PyNumber_Subtract},
        {"*", 7, PyNumber_Multiply},
        {"/", 7, PyNumber_TrueDivide},
        {"%", 7, PyNumber_Remainder},
        {"@", 7, PyNumber_MatrixMultiply},
    };
    unaryfunc sign = take(from, "-")   ? PyNumber_Negative
                     : take(from, "+") ? PyNumber_Positive
                     : take(from, "~") ? PyNumber_Invert
                                       : NULL;
    PyObject *value = sign != NULL ? expression(from, UNARY) : primary(from);
    value = value != NULL && sign != NULL ? TESTED(sign(value)) : value;
    while (value != NULL) {
        parser ahead = *from;
        size_t found = 0;
        while (found < COUNT(operators) && !take(&ahead, operators[found].token)) {
            found++;
        }
        if (found == COUNT(operators) || operators[found].level <= least) {
            break;
        }
        *from = ahead;
        PyObject *right = expression(from, Py_MIN(operators[found].level, UNARY));
        value = right == NULL
                    ? NULL
                    : TESTED(operators[found].function != NULL
                                 ? operators[found].function(value, right)
                                 : PyObject_RichCompare(value, right, operators[found].comparison));
    }
    return value;
}

PyObject *evaluate(const char *source) { return expression(&(parser){source, V("{}")}, 0); }
void define(const char *name, PyObject *value) { PyDict_SetItemString(globals, name, value); }

static void run_line(parser line, PyObject *label) {
    take(&line, "");
    parser start = line;
    const char *text = line.at;
    int loops = take(&line, "for");
    PyObject *name = word(&line), *value, *item;
    if (loops && take(&line, "in") && (value = expression(&line, 0)) != NULL && take(&line, ":")) {
        for (value = keep(PyObject_GetIter(value)); (item = keep(PyIter_Next(value))) != NULL;) {
            PyDict_SetItem(line.locals, name, item);
            run_line(line,
                     keep(PyUnicode_FromFormat("%U%U=%.40U ", label, name,
                                               without_addresses(keep(PyObject_ASCII(item))))));
        }
        return;
    }
    int assigns = take(&line, "= ");
    value = loops ? NULL : expression(assigns ? &line : &start, 0);
    if (value != NULL && assigns) {
        PyDict_SetItem(globals, name, value);
        return;
    }
    PyObject *error = PyErr_GetRaisedException();
    const char *source = PyUnicode_AsUTF8(keep(PyUnicode_FromFormat("%U%s", label, text)));
    PyErr_SetRaisedException(error);
    record(source, Py_XNewRef(value));
}

void run_script(const char *script) {
    is_in_script = 1;
    for (size_t size; *script != 0; script += size + (script[size] != 0)) {
        size = strcspn(script, "\n");
        PyObject *outer = scratch;
        scratch = PyList_New(0);
        if (size != 0 && *script != '#') {
            run_line((parser){PyBytes_AS_STRING(V("y#", script, (Py_ssize_t)size)), V("{}")},
                     S(""));
        }
        Py_SETREF(scratch, outer);
    }
}

void begin_checks(void) {
    pause_failures(1);
    lines = PyList_New(0);
    scratch = PyList_New(0);
    globals = PyDict_New();
}

PyObject *end_checks(void) {
    PyDict_Clear(globals);
    Py_CLEAR(globals);
    Py_CLEAR(scratch);
    return lines;
}
