/* Properties and case mappings of code points, as CPython 3.12 has them. */
#ifndef POST_UNICODE_H
#define POST_UNICODE_H

#include "post_core.h"

bool post_unicode_is_alpha(uint32_t point);
bool post_unicode_is_decimal(uint32_t point);
bool post_unicode_is_digit(uint32_t point);
bool post_unicode_is_numeric(uint32_t point);
bool post_unicode_is_lower(uint32_t point);
bool post_unicode_is_upper(uint32_t point);
bool post_unicode_is_title(uint32_t point);
bool post_unicode_is_space(uint32_t point);
bool post_unicode_is_printable(uint32_t point);
bool post_unicode_is_identifier_start(uint32_t point);
bool post_unicode_is_identifier_part(uint32_t point);
bool post_unicode_is_case_ignorable(uint32_t point);
bool post_unicode_is_cased(uint32_t point);
/* -1 for what is not a decimal digit. */
int32_t post_unicode_decimal_value(uint32_t point);

/* Each writes the full mapping and returns its length. */
enum { POST_CASE_MAX = 3 };
size_t post_unicode_to_lower(uint32_t point, uint32_t result[POST_CASE_MAX]);
size_t post_unicode_to_upper(uint32_t point, uint32_t result[POST_CASE_MAX]);
size_t post_unicode_to_title(uint32_t point, uint32_t result[POST_CASE_MAX]);
size_t post_unicode_to_fold(uint32_t point, uint32_t result[POST_CASE_MAX]);

#endif
