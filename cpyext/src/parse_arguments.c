/* The PyArg_Parse functions: matching arguments with the units of a format. */
#include "parser.h"

/* How many units there are, how many are required, and how many may be given by position. */
typedef struct {
    int count, required, positional;
    bool has_optional; /* before any keyword-only unit */
} signature;

static const char *plural(Py_ssize_t count) { return count == 1 ? "" : "s"; }

/* The two arguments of "%.200s%s", which names the function. */
#define CALLEE(parser, unnamed)                                                                    \
    (parser)->name != NULL ? (parser)->name : (unnamed), (parser)->name != NULL ? "()" : ""

void cpy_read_ending(cpy_parser *parser) {
    const char *at = parser->at;
    while (*at != 0 && *at != ':' && *at != ';') {
        at++;
    }
    parser->name = *at == ':' ? at + 1 : NULL;
    parser->message = *at == ';' ? at + 1 : NULL;
}

/* Whether so many arguments by position are all that a call needs, which takes no look at the rest
 * of the format. */
static bool is_complete(const char *at, char **names, Py_ssize_t given) {
    bool is_optional = false;
    for (Py_ssize_t index = 0; index < given; index++) {
        is_optional |= *at == '|';
        at += *at == '|';
        if (!(Py_ISALPHA(*at) || *at == '(') || names[index] == NULL) {
            return false;
        }
        at = cpy_unit_end(at);
    }
    return is_optional || *at == '|';
}

static signature read_signature(cpy_parser *parser) {
    signature found = {0, -1, -1, false};
    const char *at = parser->at;
    while (*at != 0 && *at != ':' && *at != ';') {
        if (*at == '|' || *at == '$') {
            found.has_optional |= *at == '|' && found.positional < 0;
            *(*at++ == '|' ? &found.required : &found.positional) = found.count;
        } else {
            at = cpy_unit_end(at);
            found.count++;
        }
    }
    cpy_read_ending(parser);
    found.required = found.required < 0 ? found.count : found.required;
    found.positional = found.positional < 0 ? found.count : found.positional;
    return found;
}

POST_INLINE bool parse_at(cpy_parser *parser, Py_ssize_t index, PyObject *argument) {
    while (*parser->at == '|' || *parser->at == '$') {
        parser->at++;
    }
    parser->path[0] = index + 1;
    return cpy_parse_unit(parser, argument);
}

static bool parse_all(cpy_parser *parser, PyObject *args) {
    bool parsed = true;
    for (Py_ssize_t index = 0; parsed && index < Py_SIZE(args); index++) {
        parsed = parse_at(parser, index, PyTuple_GET_ITEM(args, index));
    }
    return parsed;
}

static bool parse_single(cpy_parser *parser, PyObject *argument) {
    signature wanted = read_signature(parser);
    if (wanted.count > 1 || wanted.required != wanted.count) {
        return PyErr_Format(PyExc_SystemError, "old style getargs format uses new features");
    }
    if ((wanted.count == 0) != (argument == NULL)) {
        return PyErr_Format(PyExc_TypeError, "%.200s%s takes %s", CALLEE(parser, "function"),
                            argument == NULL ? "at least one argument" : "no arguments");
    }
    return argument == NULL || parse_at(parser, -1, argument);
}

static bool parse_positional(cpy_parser *parser, PyObject *args) {
    signature wanted = read_signature(parser);
    if (args == NULL || !PyTuple_Check(args)) {
        return PyErr_Format(PyExc_SystemError,
                            "new style getargs format but argument is not a tuple");
    }
    Py_ssize_t given = Py_SIZE(args);
    if (given < wanted.required || given > wanted.count) {
        int bound = given < wanted.required ? wanted.required : wanted.count;
        const char *relation = wanted.required == wanted.count ? "exactly"
                               : given < bound                 ? "at least"
                                                               : "at most";
        return parser->message != NULL
                   ? PyErr_Format(PyExc_TypeError, "%s", parser->message)
                   : PyErr_Format(PyExc_TypeError, "%.150s%s takes %s %d argument%s (%zd given)",
                                  CALLEE(parser, "function"), relation, bound, plural(bound),
                                  given);
    }
    return parse_all(parser, args);
}

static bool wrong_positional_count(cpy_parser *parser, const char *relation, int bound,
                                   Py_ssize_t given) {
    return bound == 0
               ? PyErr_Format(PyExc_TypeError, "%.200s%s takes no positional arguments",
                              CALLEE(parser, "function"))
               : PyErr_Format(PyExc_TypeError,
                              "%.200s%s takes %s %d positional argument%s (%zd given)",
                              CALLEE(parser, "function"), relation, bound, plural(bound), given);
}

/* Finds the keyword that no unit took. */
static bool refuse_keywords(cpy_parser *parser, PyObject *kwargs, char **names, int unnamed,
                            Py_ssize_t given) {
    for (int index = unnamed; index < given; index++) {
        if (PyDict_GetItemString(kwargs, names[index]) != NULL) {
            return PyErr_Format(PyExc_TypeError,
                                "argument for %.200s%s given by name ('%s') and position (%d)",
                                CALLEE(parser, "function"), names[index], index + 1);
        }
    }
    PyObject *key;
    for (Py_ssize_t position = 0;
         PyArg_ValidateKeywordArguments(kwargs) && PyDict_Next(kwargs, &position, &key, NULL);) {
        char **name = names + unnamed;
        while (*name != NULL && !_PyUnicode_EqualToASCIIString(key, *name)) {
            name++;
        }
        if (*name == NULL) {
            return PyErr_Format(PyExc_TypeError, "'%U' is an invalid keyword argument for %.200s%s",
                                key, CALLEE(parser, "this function"));
        }
    }
    return !PyErr_Occurred() &&
           PyErr_Format(PyExc_TypeError, "invalid keyword argument for %.200s%s",
                        CALLEE(parser, "this function"));
}

static bool parse_keywords(cpy_parser *parser, PyObject *args, PyObject *kwargs, char **names) {
    if (args == NULL || !PyTuple_Check(args) || (kwargs != NULL && !PyDict_Check(kwargs)) ||
        names == NULL) {
        return cpy_bad_call();
    }
    if (kwargs == NULL && is_complete(parser->at, names, Py_SIZE(args))) {
        return parse_all(parser, args);
    }
    signature wanted = read_signature(parser);
    int count = 0, unnamed = 0;
    for (; names[count] != NULL; count++) {
        unnamed += *names[count] == 0;
    }
    Py_ssize_t given = Py_SIZE(args), unused = kwargs == NULL ? 0 : PyDict_GET_SIZE(kwargs);
    if (given + unused > count) {
        return PyErr_Format(PyExc_TypeError, "%.200s%s takes at most %d %sargument%s (%zd given)",
                            CALLEE(parser, "function"), count, given == 0 ? "keyword " : "",
                            plural(count), given + unused);
    }
    for (int index = 0; index < count && (index < given || index < wanted.required || unused > 0);
         index++) {
        if (index == wanted.count) {
            return PyErr_Format(PyExc_SystemError,
                                "More keyword list entries (%d) than format specifiers (%d)", count,
                                index);
        }
        if (index == wanted.positional && index < given) {
            return wrong_positional_count(parser, wanted.has_optional ? "at most" : "exactly",
                                          index, given);
        }
        PyObject *argument = index < given ? PyTuple_GET_ITEM(args, index)
                             : unused > 0 && index >= unnamed
                                 ? PyDict_GetItemString(kwargs, names[index])
                                 : NULL;
        unused -= index >= given && argument != NULL;
        if (argument == NULL && index < wanted.required) {
            int least = Py_MIN(unnamed, wanted.required);
            if (index < unnamed) {
                return wrong_positional_count(
                    parser, least < wanted.positional ? "at least" : "exactly", least, given);
            }
            return PyErr_Format(PyExc_TypeError, "%.200s%s missing required argument '%s' (pos %d)",
                                CALLEE(parser, "function"), names[index], index + 1);
        }
        if (!parse_at(parser, index, argument)) {
            return false;
        }
    }
    return unused == 0 || refuse_keywords(parser, kwargs, names, unnamed, given);
}

static void start(cpy_parser *parser, const char *format, bool sized) {
    parser->at = format;
    parser->sized = sized;
    parser->undo = NULL;
    parser->names = NULL;
    parser->depth = 0;
}

static int finish(cpy_parser *parser, bool parsed) {
    for (cpy_undo *undo; (undo = parser->undo) != NULL; PyMem_Free(undo)) {
        if (!parsed) {
            undo->function(NULL, undo->target);
        }
        parser->undo = undo->earlier;
    }
    return parsed;
}

#define RUN(take_targets, sized, parse)                                                            \
    cpy_parser parser;                                                                             \
    start(&parser, format, sized);                                                                 \
    take_targets;                                                                                  \
    int parsed = finish(&parser, parse);                                                           \
    va_end(parser.targets);                                                                        \
    return parsed

/* Each function exists with and without PY_SSIZE_T_CLEAN. */
#define DEFINE_PARSERS(prefix, suffix, sized)                                                      \
    int prefix##Parse##suffix(PyObject *argument, const char *format, ...) {                       \
        RUN(va_start(parser.targets, format), sized, parse_single(&parser, argument));             \
    }                                                                                              \
    int prefix##ParseTuple##suffix(PyObject *args, const char *format, ...) {                      \
        RUN(va_start(parser.targets, format), sized, parse_positional(&parser, args));             \
    }                                                                                              \
    int prefix##VaParse##suffix(PyObject *args, const char *format, va_list targets) {             \
        RUN(va_copy(parser.targets, targets), sized, parse_positional(&parser, args));             \
    }                                                                                              \
    int prefix##ParseTupleAndKeywords##suffix(PyObject *args, PyObject *kwargs,                    \
                                              const char *format, char **names, ...) {             \
        RUN(va_start(parser.targets, names), sized, parse_keywords(&parser, args, kwargs, names)); \
    }                                                                                              \
    int prefix##VaParseTupleAndKeywords##suffix(                                                   \
        PyObject *args, PyObject *kwargs, const char *format, char **names, va_list targets) {     \
        RUN(va_copy(parser.targets, targets), sized,                                               \
            parse_keywords(&parser, args, kwargs, names));                                         \
    }

DEFINE_PARSERS(PyArg_, , false)
DEFINE_PARSERS(_PyArg_, _SizeT, true)

int cpy_parse_named(PyObject *args, PyObject *kwargs, const char *format, char **names, ...) {
    RUN(va_start(parser.targets, names), true,
        parse_keywords(&parser, args, kwargs, parser.names = names));
}

int _PyArg_CheckPositional(const char *name, Py_ssize_t count, Py_ssize_t least, Py_ssize_t most) {
    if (count >= least && count <= most) {
        return 1;
    }
    Py_ssize_t bound = count < least ? least : most;
    const char *relation = least == most ? "" : count < least ? "at least " : "at most ";
    if (name == NULL) {
        PyErr_Format(PyExc_TypeError, "unpacked tuple should have %s%zd element%s, but has %zd",
                     relation, bound, plural(bound), count);
    } else {
        PyErr_Format(PyExc_TypeError, "%.200s expected %s%zd argument%s, got %zd", name, relation,
                     bound, plural(bound), count);
    }
    return 0;
}

int PyArg_UnpackTuple(PyObject *args, const char *name, Py_ssize_t least, Py_ssize_t most, ...) {
    if (!PyTuple_Check(args)) {
        return cpy_fail(PyExc_SystemError, "PyArg_UnpackTuple() argument list is not a tuple") + 1;
    }
    if (!_PyArg_CheckPositional(name, Py_SIZE(args), least, most)) {
        return 0;
    }
    va_list targets;
    va_start(targets, most);
    for (Py_ssize_t index = 0; index < Py_SIZE(args); index++) {
        *va_arg(targets, PyObject **) = PyTuple_GET_ITEM(args, index);
    }
    va_end(targets);
    return 1;
}

int _PyArg_UnpackStack(PyObject *const *args, Py_ssize_t count, const char *name, Py_ssize_t least,
                       Py_ssize_t most, ...) {
    if (!_PyArg_CheckPositional(name, count, least, most)) {
        return 0;
    }
    va_list targets;
    va_start(targets, most);
    for (Py_ssize_t index = 0; index < count; index++) {
        *va_arg(targets, PyObject **) = args[index];
    }
    va_end(targets);
    return 1;
}

int PyArg_ValidateKeywordArguments(PyObject *kwargs) {
    bool valid = PyDict_Check(kwargs) || cpy_bad_call();
    PyObject *key;
    for (Py_ssize_t position = 0; valid && PyDict_Next(kwargs, &position, &key, NULL);) {
        valid = PyUnicode_Check(key) || PyErr_Format(PyExc_TypeError, "keywords must be strings");
    }
    return valid;
}

int _PyArg_NoKeywords(const char *name, PyObject *kwargs) {
    return kwargs == NULL || PyDict_GET_SIZE(kwargs) == 0 ||
           PyErr_Format(PyExc_TypeError, "%.200s() takes no keyword arguments", name);
}

bool cpy_optional_argument(const char *name, PyObject *args, PyObject *kwargs,
                           PyObject **argument) {
    return _PyArg_NoKeywords(name, kwargs) && PyArg_UnpackTuple(args, name, 0, 1, argument);
}
