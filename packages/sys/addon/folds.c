/* The kernels as JavaScript functions. */
#include "addon.h"

/* (kernel, into, offset, from, offset, length) */
EXPORTED(js_fold) {
  call c;
  begin_call(&c, env, info, 6);
  size_t kernel = size_argument(&c, 0), length = size_argument(&c, 5);
  uint8_t *into = bytes_argument(&c, 1, length), *from = bytes_argument(&c, 3, length);
  folder fold = folder_of(kernel);
  if (!fold) refuse(&c, "no such kernel");
  if (c.failed || length == 0) return NULL;
  if (kernel != COPY && into < from + length && from < into + length) refuse(&c, "the two stretches overlap");
  else fold(into, from, length);
  return NULL;
}

/* (kernel, array, offset, length, divisor) */
EXPORTED(js_divide) {
  call c;
  begin_call(&c, env, info, 5);
  divider divide = divider_of(size_argument(&c, 0));
  size_t length = size_argument(&c, 3), divisor = size_argument(&c, 4);
  uint8_t *into = bytes_argument(&c, 1, length);
  if (!divide) refuse(&c, "no such kernel");
  if (!c.failed) divide(into, length, (float)divisor);
  return NULL;
}

/* (type, narrowing, into, offset, from, offset, length), where the length is of the bytes written. */
EXPORTED(js_convert) {
  call c;
  begin_call(&c, env, info, 7);
  bool narrowing = size_argument(&c, 1) == 1;
  folder convert = converter_of(size_argument(&c, 0), narrowing);
  size_t length = size_argument(&c, 6);
  uint8_t *into = bytes_argument(&c, 2, length), *from = bytes_argument(&c, 4, narrowing ? 2 * length : length / 2);
  if (!convert) refuse(&c, "no such kernel");
  if (!c.failed) convert(into, from, length);
  return NULL;
}
