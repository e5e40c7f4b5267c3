/* The C API of the `datetime` module. `PyDateTime_IMPORT` comes before any other use. */
#ifndef DATETIME_H
#define DATETIME_H
#ifndef Py_LIMITED_API

#define _PyDateTime_DATE_DATASIZE 4
#define _PyDateTime_TIME_DATASIZE 6
#define _PyDateTime_DATETIME_DATASIZE 10

typedef struct {
    PyObject ob_base;
    Py_hash_t hashcode;
    int days, seconds, microseconds;
} PyDateTime_Delta;

typedef struct {
    PyObject ob_base;
} PyDateTime_TZInfo;

/* `data` holds the fields from the largest to the smallest, each big-endian. */
#define _PyTZINFO_HEAD                                                                             \
    PyObject ob_base;                                                                              \
    Py_hash_t hashcode;                                                                            \
    char hastzinfo;

typedef struct {
    _PyTZINFO_HEAD
} _PyDateTime_BaseTZInfo;

typedef struct {
    _PyTZINFO_HEAD unsigned char data[_PyDateTime_DATE_DATASIZE];
} PyDateTime_Date;

typedef struct {
    _PyTZINFO_HEAD unsigned char data[_PyDateTime_TIME_DATASIZE];
    unsigned char fold;
    PyObject *tzinfo;
} PyDateTime_Time;

typedef struct {
    _PyTZINFO_HEAD unsigned char data[_PyDateTime_DATETIME_DATASIZE];
    unsigned char fold;
    PyObject *tzinfo;
} PyDateTime_DateTime;

#define _PyDateTime_HAS_TZINFO(object) (((_PyDateTime_BaseTZInfo *)(object))->hastzinfo)
#define _PyDateTime_BYTE(layout, object, index) (((layout *)(object))->data[index])
#define _PyDateTime_MICROSECOND(layout, object, index)                                             \
    (_PyDateTime_BYTE(layout, object, index) << 16 |                                               \
     _PyDateTime_BYTE(layout, object, index + 1) << 8 |                                            \
     _PyDateTime_BYTE(layout, object, index + 2))
#define _PyDateTime_TZINFO(layout, object)                                                         \
    (_PyDateTime_HAS_TZINFO(object) ? ((layout *)(object))->tzinfo : Py_None)

#define PyDateTime_GET_YEAR(object)                                                                \
    (_PyDateTime_BYTE(PyDateTime_Date, object, 0) << 8 |                                           \
     _PyDateTime_BYTE(PyDateTime_Date, object, 1))
#define PyDateTime_GET_MONTH(object) _PyDateTime_BYTE(PyDateTime_Date, object, 2)
#define PyDateTime_GET_DAY(object) _PyDateTime_BYTE(PyDateTime_Date, object, 3)

#define PyDateTime_DATE_GET_HOUR(object) _PyDateTime_BYTE(PyDateTime_DateTime, object, 4)
#define PyDateTime_DATE_GET_MINUTE(object) _PyDateTime_BYTE(PyDateTime_DateTime, object, 5)
#define PyDateTime_DATE_GET_SECOND(object) _PyDateTime_BYTE(PyDateTime_DateTime, object, 6)
#define PyDateTime_DATE_GET_MICROSECOND(object)                                                    \
    _PyDateTime_MICROSECOND(PyDateTime_DateTime, object, 7)
#define PyDateTime_DATE_GET_FOLD(object) (((PyDateTime_DateTime *)(object))->fold)
#define PyDateTime_DATE_GET_TZINFO(object) _PyDateTime_TZINFO(PyDateTime_DateTime, object)

#define PyDateTime_TIME_GET_HOUR(object) _PyDateTime_BYTE(PyDateTime_Time, object, 0)
#define PyDateTime_TIME_GET_MINUTE(object) _PyDateTime_BYTE(PyDateTime_Time, object, 1)
#define PyDateTime_TIME_GET_SECOND(object) _PyDateTime_BYTE(PyDateTime_Time, object, 2)
#define PyDateTime_TIME_GET_MICROSECOND(object) _PyDateTime_MICROSECOND(PyDateTime_Time, object, 3)
#define PyDateTime_TIME_GET_FOLD(object) (((PyDateTime_Time *)(object))->fold)
#define PyDateTime_TIME_GET_TZINFO(object) _PyDateTime_TZINFO(PyDateTime_Time, object)

#define PyDateTime_DELTA_GET_DAYS(object) (((PyDateTime_Delta *)(object))->days)
#define PyDateTime_DELTA_GET_SECONDS(object) (((PyDateTime_Delta *)(object))->seconds)
#define PyDateTime_DELTA_GET_MICROSECONDS(object) (((PyDateTime_Delta *)(object))->microseconds)

typedef struct {
    PyTypeObject *DateType, *DateTimeType, *TimeType, *DeltaType, *TZInfoType;
    PyObject *TimeZone_UTC;
    PyObject *(*Date_FromDate)(int, int, int, PyTypeObject *);
    PyObject *(*DateTime_FromDateAndTime)(int, int, int, int, int, int, int, PyObject *,
                                          PyTypeObject *);
    PyObject *(*Time_FromTime)(int, int, int, int, PyObject *, PyTypeObject *);
    PyObject *(*Delta_FromDelta)(int, int, int, int, PyTypeObject *);
    PyObject *(*TimeZone_FromTimeZone)(PyObject *, PyObject *);
    PyObject *(*DateTime_FromTimestamp)(PyObject *, PyObject *, PyObject *);
    PyObject *(*Date_FromTimestamp)(PyObject *, PyObject *);
    PyObject *(*DateTime_FromDateAndTimeAndFold)(int, int, int, int, int, int, int, PyObject *, int,
                                                 PyTypeObject *);
    PyObject *(*Time_FromTimeAndFold)(int, int, int, int, PyObject *, int, PyTypeObject *);
} PyDateTime_CAPI;

#define PyDateTime_CAPSULE_NAME "datetime.datetime_CAPI"

__attribute__((unused)) static PyDateTime_CAPI *PyDateTimeAPI = NULL;
#define PyDateTime_IMPORT                                                                          \
    PyDateTimeAPI = (PyDateTime_CAPI *)PyCapsule_Import(PyDateTime_CAPSULE_NAME, 0)

#define PyDateTime_TimeZone_UTC PyDateTimeAPI->TimeZone_UTC

#define PyDate_Check(object) PyObject_TypeCheck((object), PyDateTimeAPI->DateType)
#define PyDate_CheckExact(object) Py_IS_TYPE((object), PyDateTimeAPI->DateType)
#define PyDateTime_Check(object) PyObject_TypeCheck((object), PyDateTimeAPI->DateTimeType)
#define PyDateTime_CheckExact(object) Py_IS_TYPE((object), PyDateTimeAPI->DateTimeType)
#define PyTime_Check(object) PyObject_TypeCheck((object), PyDateTimeAPI->TimeType)
#define PyTime_CheckExact(object) Py_IS_TYPE((object), PyDateTimeAPI->TimeType)
#define PyDelta_Check(object) PyObject_TypeCheck((object), PyDateTimeAPI->DeltaType)
#define PyDelta_CheckExact(object) Py_IS_TYPE((object), PyDateTimeAPI->DeltaType)
#define PyTZInfo_Check(object) PyObject_TypeCheck((object), PyDateTimeAPI->TZInfoType)
#define PyTZInfo_CheckExact(object) Py_IS_TYPE((object), PyDateTimeAPI->TZInfoType)

#define PyDate_FromDate(year, month, day)                                                          \
    PyDateTimeAPI->Date_FromDate((year), (month), (day), PyDateTimeAPI->DateType)
#define PyDateTime_FromDateAndTime(year, month, day, hour, minute, second, microsecond)            \
    PyDateTime_FromDateAndTimeAndFold(year, month, day, hour, minute, second, microsecond, 0)
#define PyDateTime_FromDateAndTimeAndFold(year, month, day, hour, minute, second, microsecond,     \
                                          fold)                                                    \
    PyDateTimeAPI->DateTime_FromDateAndTimeAndFold((year), (month), (day), (hour), (minute),       \
                                                   (second), (microsecond), Py_None, (fold),       \
                                                   PyDateTimeAPI->DateTimeType)
#define PyTime_FromTime(hour, minute, second, microsecond)                                         \
    PyTime_FromTimeAndFold(hour, minute, second, microsecond, 0)
#define PyTime_FromTimeAndFold(hour, minute, second, microsecond, fold)                            \
    PyDateTimeAPI->Time_FromTimeAndFold((hour), (minute), (second), (microsecond), Py_None,        \
                                        (fold), PyDateTimeAPI->TimeType)
#define PyDelta_FromDSU(days, seconds, microseconds)                                               \
    PyDateTimeAPI->Delta_FromDelta((days), (seconds), (microseconds), 1, PyDateTimeAPI->DeltaType)
#define PyTimeZone_FromOffset(offset) PyDateTimeAPI->TimeZone_FromTimeZone((offset), NULL)
#define PyTimeZone_FromOffsetAndName(offset, name)                                                 \
    PyDateTimeAPI->TimeZone_FromTimeZone((offset), (name))
#define PyDateTime_FromTimestamp(args)                                                             \
    PyDateTimeAPI->DateTime_FromTimestamp((PyObject *)PyDateTimeAPI->DateTimeType, (args), NULL)
#define PyDate_FromTimestamp(args)                                                                 \
    PyDateTimeAPI->Date_FromTimestamp((PyObject *)PyDateTimeAPI->DateType, (args))

#endif
#endif
