/* The loop that runs bytecode. A call from one Python function to another stays in it. */
#include "shortcuts.h"

#include "post_interrupts.h"

#define CONSTANT ITEM(frame->base.f_code->co_consts, arg)
#define NAME(index) ITEM(frame->base.f_code->co_names, index)
#define SLOT (frame->slots[arg])

#define DISPATCH()                                                                                 \
    do {                                                                                           \
        frame->at = next;                                                                          \
        arg = next->arg;                                                                           \
        goto *targets[next->op];                                                                   \
    } while (0)
/* While an instruction runs, `next` is past it. */
#define CASE(name)                                                                                 \
    DISPATCH();                                                                                    \
    on_##name : next += SIZE_OF_##name;

/* The stack owns what it holds, also when an instruction fails. These take `count` operands off it
 * once the work on them is done. */
#define DROP(count)                                                                                \
    for (int left = (count); left > 0; left--) {                                                   \
        PyObject *dropped = *--top;                                                                \
        release(dropped);                                                                          \
    }
#define PUSH(work)                                                                                 \
    if (POST_UNLIKELY((*top++ = (work)) == NULL)) {                                                \
        goto failed;                                                                               \
    }
#define REPLACE(count, work)                                                                       \
    {                                                                                              \
        PyObject *outcome = (work);                                                                \
        DROP(count)                                                                                \
        PUSH(outcome)                                                                              \
    }
#define CONSUME(count, work)                                                                       \
    {                                                                                              \
        int status = (work);                                                                       \
        DROP(count)                                                                                \
        if (POST_UNLIKELY(status < 0)) {                                                           \
            goto failed;                                                                           \
        }                                                                                          \
    }
#define JUMP_IF(wanted)                                                                            \
    {                                                                                              \
        int truth = top[-1] == Py_True ? 1 : top[-1] == Py_False ? 0 : PyObject_IsTrue(top[-1]);   \
        CONSUME(1, truth)                                                                          \
        next += truth == (wanted) ? arg : 0;                                                       \
    }
#define POLL()                                                                                     \
    if (POST_UNLIKELY(post_interrupt_is_pending || post_collection_is_due()) &&                    \
        cpy_attend() < 0) {                                                                        \
        goto failed;                                                                               \
    }

/* Releases the frame, unless a generator owns it. */
POST_INLINE void finish(cpy_frame *frame) {
    frame->state = CPY_FINISHED;
    if (POST_UNLIKELY(Py_REFCNT(frame) > 1)) {
        Py_XINCREF(frame->back);
        PyObject_GC_Track(frame);
        Py_REFCNT(frame) -= frame->generator == NULL;
        return;
    }
    frame->back = NULL;
    if (frame->generator != NULL) {
        return;
    }
    for (PyObject **slot = frame->slots; slot < frame->top; slot++) {
        Py_XDECREF(*slot);
    }
    Py_XDECREF(frame->locals);
    Py_DECREF(frame->function);
    Py_DECREF(frame->base.f_code);
    cpy_release_linked(frame);
}

/* The arguments move from the stack to the frame, if they are just the function's parameters. */
POST_INLINE cpy_frame *frame_for(cpy_function *function, PyObject **args, Py_ssize_t count,
                                 PyObject *names) {
    enum { SHAPE = CO_OPTIMIZED | CO_VARARGS | CO_VARKEYWORDS };
    PyCodeObject *code = (PyCodeObject *)function->code;
    if (names != NULL || count != code->co_argcount || code->co_kwonlyargcount != 0 ||
        (code->co_flags & SHAPE) != CO_OPTIMIZED) {
        return cpy_frame_for_call(function, args, count, names);
    }
    cpy_frame *frame = cpy_frame_new(function);
    for (Py_ssize_t index = 0; frame != NULL && index < count; index++) {
        frame->slots[index] = args[index];
        args[index] = NULL;
    }
    return frame;
}

static PyObject *make_function(PyObject *globals, PyObject **top, int parts) {
    cpy_function *function = cpy_function_new(*--top, globals);
    if (function != NULL) {
        function->closure = parts & 8 ? Py_NewRef(*--top) : NULL;
        function->annotations = parts & 4 ? Py_NewRef(*--top) : NULL;
        function->keyword_defaults = parts & 2 ? Py_NewRef(*--top) : NULL;
        function->defaults = parts & 1 ? Py_NewRef(*--top) : NULL;
    }
    return (PyObject *)function;
}

/* Moves the items into a new tuple or list. */
POST_INLINE PyObject *gather(PyObject *sequence, PyObject ***top, int count) {
    if (sequence != NULL && count != 0) {
        *top -= count;
        PyObject **items =
            PyTuple_CheckExact(sequence) ? &ITEM(sequence, 0) : ((PyListObject *)sequence)->ob_item;
        for (int index = 0; index < count; index++) {
            items[index] = (*top)[index];
        }
    }
    return sequence;
}

static PyObject *build_set(PyObject *const *items, int count) {
    PyObject *set = PySet_New(NULL);
    for (int index = 0; set != NULL && index < count; index++) {
        if (PySet_Add(set, items[index]) < 0) {
            Py_CLEAR(set);
        }
    }
    return set;
}

static PyObject *slice_of(PyObject *container, PyObject *start, PyObject *stop) {
    cpy_range range;
    return plain_slice(container, start, stop, &range)
               ? cpy_items_select(container, range)
               : cpy_apply(PyObject_GetItem, Py_NewRef(container), PySlice_New(start, stop, NULL));
}

static int assign_slice(PyObject *value, PyObject *container, PyObject *start, PyObject *stop) {
    cpy_range range;
    if (PyList_CheckExact(container) && PyList_CheckExact(value) &&
        plain_slice(container, start, stop, &range)) {
        return PyList_SetSlice(container, range.start, range.start + range.count, value);
    }
    PyObject *slice = PySlice_New(start, stop, NULL);
    int status = slice == NULL ? -1 : PyObject_SetItem(container, slice, value);
    Py_XDECREF(slice);
    return status;
}

static PyObject *negated_if(bool is_negated, int truth) {
    return truth < 0 ? NULL : cpy_bool(truth != is_negated);
}

static PyObject *call_exit(PyObject *exit, PyObject *error) {
    PyObject *trace = PyException_GetTraceback(error);
    PyObject *result = PyObject_CallFunctionObjArgs(exit, Py_TYPE(error), error, trace, NULL);
    Py_DECREF(trace);
    return result;
}

PyObject *cpy_evaluate(cpy_frame *frame, bool is_thrown) {
#define TARGET(name, number, padding) [number] = &&on_##name,
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverride-init"
    static const void *const targets[256] = {[0 ... 255] = &&on_unknown, CPY_OPCODES(TARGET)};
#pragma GCC diagnostic pop
    cpy_thread *thread = &cpy_this_thread;
    cpy_frame *const first = frame;
    const cpy_instruction *next;
    PyObject **top, *result, *keywords = NULL;
    int arg;

enter:
    next = frame->at == NULL ? cpy_instructions(frame->base.f_code) : frame->at + 1;
    top = frame->top;
    frame->back = thread->frame;
    frame->state = CPY_RUNNING;
    thread->frame = frame;
    if (POST_UNLIKELY(++thread->depth > cpy_recursion_limit ||
                      (frame == first && post_stack_exhausted()))) {
        PyErr_SetString(PyExc_RecursionError, "maximum recursion depth exceeded");
        goto unhandled;
    }
    if (is_thrown) {
        is_thrown = false;
        goto failed;
    }

    /* The stack, constants and variables. */
    CASE(NOP)
    CASE(RESUME){POLL()} CASE(EXTENDED_ARG) {
        arg = arg << 8 | next->arg;
        frame->at = next;
        goto *targets[next->op];
    }
    CASE(POP_TOP){DROP(1)} CASE(END_FOR){DROP(2)} CASE(PUSH_NULL) { *top++ = NULL; }
    CASE(COPY) {
        *top = Py_NewRef(top[-arg]);
        top++;
    }
    CASE(SWAP) {
        PyObject *lower = top[-arg];
        top[-arg] = top[-1];
        top[-1] = lower;
    }
    CASE(LOAD_CONST) { *top++ = Py_NewRef(CONSTANT); }
    CASE(LOAD_FAST) { *top++ = Py_NewRef(SLOT); }
    CASE(LOAD_CLOSURE) { *top++ = Py_NewRef(SLOT); }
    CASE(LOAD_FAST_CHECK){PUSH(SLOT != NULL ? Py_NewRef(SLOT) : cpy_unbound(frame, arg))} CASE(
        LOAD_FAST_AND_CLEAR) {
        *top++ = SLOT;
        SLOT = NULL;
    }
    CASE(STORE_FAST) {
        PyObject *old = SLOT;
        SLOT = *--top;
        if (old != NULL) {
            release(old);
        }
    }
    CASE(DELETE_FAST) {
        CONSUME(0, SLOT == NULL ? cpy_status(cpy_unbound(frame, arg)) : 0)
        Py_CLEAR(SLOT);
    }
    CASE(MAKE_CELL) {
        PyObject *cell = PyCell_New(SLOT);
        CONSUME(0, cell == NULL ? -1 : 0)
        Py_XSETREF(SLOT, cell);
    }
    CASE(COPY_FREE_VARS) {
        PyObject **free = frame->slots + cpy_code_of(frame)->slot_count - arg;
        for (int index = 0; index < arg; index++) {
            free[index] = Py_NewRef(ITEM(frame->function->closure, index));
        }
    }
    CASE(LOAD_DEREF){PUSH(Py_XNewRef(PyCell_GET(SLOT)) ?: cpy_unbound(frame, arg))} CASE(
        STORE_DEREF) {
        Py_XSETREF(PyCell_GET(SLOT), *--top);
    }
    CASE(DELETE_DEREF) {
        CONSUME(0, PyCell_GET(SLOT) == NULL ? cpy_status(cpy_unbound(frame, arg)) : 0)
        Py_CLEAR(PyCell_GET(SLOT));
    }
    CASE(LOAD_FROM_DICT_OR_DEREF) {
        PyObject *own = cpy_look_in(top[-1], ITEM(cpy_code_of(frame)->slot_names, arg));
        REPLACE(1, own != NULL || PyErr_Occurred()
                       ? own
                       : Py_XNewRef(PyCell_GET(SLOT)) ?: cpy_unbound(frame, arg))
    }
    CASE(LOAD_GLOBAL) {
        if (arg & 1) {
            *top++ = NULL;
        }
        PUSH(global(frame, NAME(arg >> 1)))
    }
    CASE(STORE_GLOBAL){CONSUME(1, PyDict_SetItem(frame->base.f_globals, NAME(arg), top[-1]))} CASE(
        DELETE_GLOBAL){
        CONSUME(0, cpy_store_name(frame->base.f_globals, NAME(arg), NULL))} CASE(LOAD_NAME){
        PUSH(cpy_load_name(frame, frame->locals, NAME(arg)))} CASE(STORE_NAME){
        CONSUME(1, cpy_store_name(frame->locals, NAME(arg), top[-1]))} CASE(DELETE_NAME){
        CONSUME(0, cpy_store_name(frame->locals, NAME(arg), NULL))} CASE(LOAD_FROM_DICT_OR_GLOBALS){
        REPLACE(1, cpy_load_name(frame, top[-1], NAME(arg)))} CASE(LOAD_LOCALS) {
        *top++ = Py_NewRef(frame->locals);
    }
    CASE(SETUP_ANNOTATIONS){CONSUME(0, cpy_set_up_annotations(frame->locals))} CASE(
        LOAD_ASSERTION_ERROR) {
        *top++ = PyExc_AssertionError;
    }
    CASE(LOAD_BUILD_CLASS) {
        PyObject *build = cpy_look_in(frame->function->builtins, CPY_NAME("__build_class__"));
        PUSH(build != NULL || PyErr_Occurred()
                 ? build
                 : PyErr_Format(PyExc_NameError, "__build_class__ not found"))
    }

    /* Attributes, items and operators. */
    CASE(LOAD_ATTR) {
        PyObject *object = top[-1];
        bool is_unbound = false;
        PyObject *value = attribute(object, NAME(arg >> 1), arg & 1 ? &is_unbound : NULL);
        if (is_unbound) {
            top[-1] = value;
            *top++ = object;
        } else {
            top[-1] = NULL;
            top -= !(arg & 1);
            Py_DECREF(object);
            PUSH(value)
        }
    }
    CASE(LOAD_SUPER_ATTR) {
        REPLACE(3, cpy_super_attribute(top - 3, NAME(arg >> 2), arg & 2))
        if (arg & 1) {
            *top = top[-1];
            top++ [-1] = NULL;
        }
    }
    CASE(STORE_ATTR){CONSUME(2, assign_attribute(top[-1], NAME(arg), top[-2]))} CASE(DELETE_ATTR){
        CONSUME(1, PyObject_DelAttr(top[-1], NAME(arg)))} CASE(BINARY_SUBSCR){
        REPLACE(2, subscript(top[-2], top[-1]))} CASE(STORE_SUBSCR){
        CONSUME(3, assign_item(top[-2], top[-1], top[-3]))} CASE(DELETE_SUBSCR){
        CONSUME(2, PyObject_DelItem(top[-2], top[-1]))} CASE(BINARY_SLICE){
        REPLACE(3, slice_of(top[-3], top[-2], top[-1]))} CASE(STORE_SLICE){
        CONSUME(4, assign_slice(top[-4], top[-3], top[-2], top[-1]))} CASE(BINARY_OP) {
        /* `text += more` need not copy what only that variable holds. */
        if (arg % NB_IN_PLACE == NB_ADD && PyUnicode_CheckExact(top[-2]) &&
            PyUnicode_CheckExact(top[-1]) && next->op == OP_STORE_FAST &&
            frame->slots[next->arg] == top[-2]) {
            Py_CLEAR(frame->slots[next->arg]);
            PyUnicode_Append(&top[-2], top[-1]);
            CONSUME(1, top[-2] == NULL ? -1 : 0)
            DISPATCH();
        }
        REPLACE(2, operate(arg, top[-2], top[-1]))
    }
    CASE(COMPARE_OP){REPLACE(2, compare(arg >> 4, top[-2], top[-1]))} CASE(IS_OP){
        REPLACE(2, cpy_bool((top[-2] == top[-1]) != arg))} CASE(CONTAINS_OP){
        REPLACE(2, negated_if(arg, PySequence_Contains(top[-1], top[-2])))} CASE(UNARY_NOT){
        REPLACE(1, negated_if(true, PyObject_IsTrue(top[-1])))} CASE(UNARY_NEGATIVE){
        REPLACE(1, PyNumber_Negative(top[-1]))} CASE(UNARY_INVERT){
        REPLACE(1, PyNumber_Invert(top[-1]))} CASE(CALL_INTRINSIC_1){
        REPLACE(1, cpy_intrinsic(frame, arg, top[-1]))} CASE(CALL_INTRINSIC_2){
        REPLACE(2, cpy_intrinsic_of_two(arg, top[-2], top[-1]))}

    /* Displays, and taking them apart. */
    CASE(BUILD_TUPLE){REPLACE(0, gather(new_tuple(arg), &top, arg))} CASE(BUILD_LIST){
        REPLACE(0, gather(PyList_New(arg), &top, arg))} CASE(BUILD_SET){
        REPLACE(arg, build_set(top - arg, arg))} CASE(BUILD_MAP){
        REPLACE(2 * arg, cpy_build_dict(top - 2 * arg, top - 2 * arg + 1, 2,
                                        arg))} CASE(BUILD_CONST_KEY_MAP){
        REPLACE(arg + 1,
                cpy_build_dict(&ITEM(top[-1], 0), top - 1 - arg, 1, arg))} CASE(BUILD_SLICE){
        REPLACE(arg, PySlice_New(top[-arg], top[1 - arg],
                                 arg == 3 ? top[-1] : NULL))} CASE(BUILD_STRING){
        REPLACE(arg,
                _PyUnicode_JoinArray(PyUnicode_New(0, 0), top - arg, arg))} CASE(FORMAT_VALUE) {
        int count = arg & 4 ? 2 : 1;
        REPLACE(count, cpy_format_value(top[-count], arg & 3, arg & 4 ? top[-1] : NULL))
    }
    CASE(LIST_APPEND){CONSUME(1, PyList_Append(top[-1 - arg], top[-1]))} CASE(LIST_EXTEND){
        CONSUME(1, cpy_extend_display(top[-1 - arg], top[-1]))} CASE(SET_ADD){
        CONSUME(1, PySet_Add(top[-1 - arg], top[-1]))} CASE(SET_UPDATE){
        CONSUME(1, cpy_update_set(top[-1 - arg], top[-1]))} CASE(MAP_ADD){
        CONSUME(2, PyDict_SetItem(top[-2 - arg], top[-2], top[-1]))} CASE(DICT_UPDATE){
        CONSUME(1, cpy_update_display(top[-1 - arg], top[-1]))} CASE(DICT_MERGE){
        CONSUME(1,
                cpy_merge_keywords(top[-3 - arg], top[-1 - arg], top[-1]))} CASE(UNPACK_SEQUENCE) {
        PyObject *whole = *--top;
        PyObject **items = items_if_sized(whole, arg);
        for (int index = 0; items != NULL && index < arg; index++) {
            top[arg - 1 - index] = Py_NewRef(items[index]);
        }
        int unpacked = items != NULL ? 0 : cpy_unpack(whole, arg, -1, top + arg);
        Py_DECREF(whole);
        CONSUME(0, unpacked)
        top += arg;
    }
    CASE(UNPACK_EX) {
        PyObject *whole = *--top, **end = top + (arg & 0xFF) + 1 + (arg >> 8);
        int unpacked = cpy_unpack(whole, arg & 0xFF, arg >> 8, end);
        Py_DECREF(whole);
        CONSUME(0, unpacked)
        top = end;
    }
    CASE(GET_LEN){REPLACE(0, cpy_size_or_error(PyObject_Size(top[-1])))} CASE(MATCH_MAPPING){
        REPLACE(0, cpy_bool(Py_TYPE(top[-1])->tp_flags & Py_TPFLAGS_MAPPING))} CASE(MATCH_SEQUENCE){
        REPLACE(0, cpy_bool(Py_TYPE(top[-1])->tp_flags & Py_TPFLAGS_SEQUENCE))} CASE(MATCH_KEYS){
        REPLACE(0, cpy_match_keys(top[-2], top[-1]))} CASE(MATCH_CLASS){
        REPLACE(3, cpy_match_class(top[-3], top[-2], arg, top[-1]))}

    /* Jumps and loops. */
    CASE(JUMP_FORWARD) {
        next += arg;
    }
    CASE(JUMP_BACKWARD_NO_INTERRUPT) { next -= arg; }
    CASE(JUMP_BACKWARD) {
        POLL()
        next -= arg;
    }
    CASE(POP_JUMP_IF_FALSE){JUMP_IF(false)} CASE(POP_JUMP_IF_TRUE){JUMP_IF(true)} CASE(
        POP_JUMP_IF_NONE) {
        next += top[-1] == Py_None ? arg : 0;
        DROP(1)
    }
    CASE(POP_JUMP_IF_NOT_NONE) {
        next += top[-1] != Py_None ? arg : 0;
        DROP(1)
    }
    CASE(GET_ITER){REPLACE(1, PyObject_GetIter(top[-1]))} CASE(FOR_ITER) {
        PyObject *item = next_item(top[-1]);
        if (item != NULL) {
            *top++ = item;
        } else {
            CONSUME(1, cpy_raised == NULL || cpy_catch(PyExc_StopIteration) ? 0 : -1)
            next += arg + SIZE_OF_END_FOR;
        }
    }

    /* Functions. Below a call's arguments are null and the callable, or a method and its object. */
    CASE(MAKE_FUNCTION){REPLACE(1 + __builtin_popcount((unsigned)arg),
                                make_function(frame->base.f_globals, top, arg))} CASE(KW_NAMES) {
        keywords = CONSTANT;
    }
    CASE(CALL) {
        PyObject **base = top - arg - 2, *names = keywords;
        keywords = NULL;
        if (base[0] == NULL && PyMethod_Check(base[1])) {
            base[0] = Py_NewRef(PyMethod_GET_FUNCTION(base[1]));
            Py_SETREF(base[1], Py_NewRef(PyMethod_GET_SELF(base[1])));
        }
        PyObject **args = base + 1 + (base[0] == NULL), *callable = args[-1];
        Py_ssize_t count = top - args - (names == NULL ? 0 : COUNT(names));
        bool stays = cpy_is_function(callable);
        result = stays ? (PyObject *)frame_for((cpy_function *)callable, args, count, names)
                       : call(callable, args, count, names);
        while (top > base) {
            PyObject *operand = *--top;
            Py_XDECREF(operand);
        }
        if (stays && result != NULL) {
            frame->top = top;
            frame = (cpy_frame *)result;
            goto enter;
        }
        PUSH(result)
        if (POST_UNLIKELY(post_interrupt_is_pending) && cpy_attend() < 0) {
            goto failed;
        }
    }
    CASE(CALL_FUNCTION_EX) {
        int count = 2 + (arg & 1);
        result = cpy_call_spread(top[-count], top[1 - count], arg & 1 ? top[-1] : NULL);
        DROP(count)
        top--;
        PUSH(result)
        POLL()
    }
    CASE(RETURN_VALUE) {
        result = *--top;
        goto returned;
    }
    CASE(RETURN_CONST) {
        result = Py_NewRef(CONSTANT);
        goto returned;
    }
    CASE(IMPORT_NAME){REPLACE(2, cpy_import_name(frame, NAME(arg), top[-1], top[-2]))} CASE(
        IMPORT_FROM){REPLACE(0, cpy_import_from(top[-1], NAME(arg)))}

    /* Generators and coroutines. */
    CASE(RETURN_GENERATOR) {
        cpy_frame *caller = frame->back, *own = frame;
        own->top = top;
        own->back = NULL;
        own->state = CPY_CREATED;
        thread->frame = caller;
        result = cpy_generator_new(own);
        frame = own == first ? NULL : caller;
        goto left;
    }
    CASE(YIELD_VALUE) {
        frame->top = --top;
        frame->state = CPY_SUSPENDED;
        thread->frame = frame->back;
        thread->depth--;
        frame->back = NULL;
        return *top;
    }
    CASE(GET_YIELD_FROM_ITER){REPLACE(1, cpy_delegate_iterator(frame, top[-1]))} CASE(
        GET_AWAITABLE){REPLACE(1, cpy_await(top[-1], arg))} CASE(GET_AITER){
        REPLACE(1, cpy_async_iterator(top[-1]))} CASE(GET_ANEXT){
        REPLACE(0, cpy_next_awaitable(top[-1]))} CASE(SEND) {
        PyObject *received;
        bool has_ended = PyIter_Send(top[-2], top[-1], &received) == PYGEN_RETURN;
        REPLACE(1, received)
        next += has_ended ? arg : 0;
    }
    CASE(END_SEND){REPLACE(2, Py_NewRef(top[-1]))} CASE(CLEANUP_THROW) {
        PyErr_SetRaisedException(*--top);
        if ((result = cpy_stop_value()) == NULL) {
            goto unwind;
        }
        DROP(2)
        *top++ = Py_None;
        *top++ = result;
    }
    CASE(END_ASYNC_FOR) {
        PyErr_SetRaisedException(*--top);
        if (!cpy_catch(PyExc_StopAsyncIteration)) {
            goto unwind;
        }
        DROP(1)
    }

    /* Exceptions and `with`. */
    CASE(RAISE_VARARGS) {
        bool is_again = cpy_raise_statement(arg > 0 ? top[-arg] : NULL, arg > 1 ? top[-1] : NULL);
        DROP(arg)
        if (is_again) {
            goto unwind;
        }
        goto failed;
    }
    CASE(RERAISE) {
        if (arg != 0) {
            frame->at = cpy_instructions(frame->base.f_code) + cpy_short_value(top[-1 - arg]);
        }
        PyErr_SetRaisedException(*--top);
        goto unwind;
    }
    CASE(PUSH_EXC_INFO) {
        PyObject **handled = &cpy_own_handling()->error, *error = top[-1];
        top[-1] = *handled ?: Py_None;
        *handled = Py_NewRef(error);
        *top++ = error;
    }
    CASE(POP_EXCEPT) {
        PyObject *earlier = *--top;
        Py_XSETREF(cpy_own_handling()->error, earlier == Py_None ? NULL : earlier);
    }
    CASE(CHECK_EXC_MATCH){REPLACE(1, cpy_clause_matches(top[-2], top[-1]))} CASE(CHECK_EG_MATCH) {
        CONSUME(0, cpy_status(cpy_clause_matches(top[-2], top[-1])))
        REPLACE(2, cpy_call_python("_postc.statements", "split", "OO", top[-2], top[-1]))
        PyObject *parts = top[-1];
        top[-1] = Py_NewRef(ITEM(parts, 1));
        *top++ = Py_NewRef(ITEM(parts, 0));
        Py_DECREF(parts);
        if (top[-1] != Py_None) {
            PyErr_SetHandledException(top[-1]);
        }
    }
    CASE(BEFORE_WITH) { goto with; }
    CASE(BEFORE_ASYNC_WITH) {
    with:;
        PyObject *exit, *entered = cpy_enter(top[-1], frame->at->op != OP_BEFORE_WITH, &exit);
        REPLACE(1, exit)
        *top++ = entered;
    }
    CASE(WITH_EXCEPT_START){REPLACE(0, call_exit(top[-4], top[-1]))} DISPATCH();

on_unknown:
    PyErr_Format(PyExc_SystemError, "unknown opcode %d", next++->op);
failed:
    keywords = NULL;
    if (cpy_raised == NULL) {
        PyErr_SetString(PyExc_SystemError, "error return without exception set");
    }
    if (!(frame->base.f_code->co_flags & CO_HIDDEN)) {
        cpy_add_to_traceback(frame);
    }
unwind:;
    const cpy_instruction *start = cpy_instructions(frame->base.f_code);
    cpy_handler handler;
    if (cpy_find_handler(frame->base.f_code, (int)(next - 1 - start), &handler)) {
        PyObject *error = PyErr_GetRaisedException();
        while (top > frame->slots + cpy_code_of(frame)->slot_count + handler.depth) {
            PyObject *operand = *--top;
            Py_XDECREF(operand);
        }
        if (handler.keeps_place && (*top++ = PyLong_FromSsize_t(frame->at - start)) == NULL) {
            post_out_of_memory();
        }
        *top++ = error;
        next = start + handler.start;
        DISPATCH();
    }
unhandled:
    while (top > frame->slots + cpy_code_of(frame)->slot_count) {
        PyObject *operand = *--top;
        Py_XDECREF(operand);
    }
    result = NULL;
returned:;
    cpy_frame *ending = frame;
    ending->top = top;
    thread->frame = ending->back;
    frame = ending == first ? NULL : ending->back;
    finish(ending);
left:
    thread->depth--;
    if (frame == NULL) {
        return result;
    }
    top = frame->top;
    next = frame->at + SIZE_OF_CALL;
    PUSH(result)
    DISPATCH();
}
