/* What the runtime and extensions may use of the C library's mathematics. */
#ifndef POST_BARE_MATH_H
#define POST_BARE_MATH_H

#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define HUGE_VAL __builtin_inf()
#define isnan __builtin_isnan
#define isinf __builtin_isinf
#define isfinite __builtin_isfinite
#define signbit __builtin_signbit
#define fabs __builtin_fabs

double copysign(double size, double sign);
double sqrt(double x), trunc(double x), floor(double x), ceil(double x), rint(double x);
double ldexp(double x, int power), fmod(double x, double y);
double exp(double x), expm1(double x), log(double x), log1p(double x), pow(double x, double y);
double hypot(double x, double y), log2(double x), log10(double x), tan(double x);
double frexp(double x, int *power), modf(double x, double *whole), round(double x);
double sin(double x), cos(double x), atan(double x), atan2(double y, double x);

#endif
