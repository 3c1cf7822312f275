/* Reading arguments. Every offset, length and descriptor that JavaScript hands over is checked here. */
#include "addon.h"

void begin_call(call *c, napi_env env, napi_callback_info info, size_t count) {
  c->env = env;
  c->failed = napi_get_cb_info(env, info, &count, c->argv, NULL, (void **)&c->state) != napi_ok;
}

void refuse(call *c, const char *why) {
  if (!c->failed) napi_throw_range_error(c->env, "ERR_OUT_OF_RANGE", why);
  c->failed = true;
}

size_t size_argument(call *c, int index) {
  double value;
  if (!c->failed && napi_get_value_double(c->env, c->argv[index], &value) == napi_ok && value >= 0 &&
      value < 0x1p53 && (double)(size_t)value == value)
    return (size_t)value;
  refuse(c, "expected a whole number that is not negative");
  return 0;
}

int descriptor_argument(call *c, int index) {
  size_t fd = size_argument(c, index);
  if (!c->failed && !owns(c->state, fd)) refuse(c, "the descriptor is not the addon's");
  return (int)fd;
}

void text_argument(call *c, int index, char *text, size_t capacity) {
  size_t length;
  if (c->failed || napi_get_value_string_utf8(c->env, c->argv[index], text, capacity, &length) != napi_ok ||
      length + 1 >= capacity || strlen(text) != length)
    refuse(c, "expected a short string");
}

uint8_t *bytes_argument(call *c, int index, size_t length) {
  /* By napi_typedarray_type. The last is Float16Array, in the versions of Node that have it. */
  static const uint8_t element_bytes[] = {1, 1, 1, 2, 2, 4, 4, 4, 8, 8, 8, 2};
  size_t offset = size_argument(c, index + 1), elements;
  napi_typedarray_type type = (napi_typedarray_type)sizeof element_bytes;
  void *data;
  if (c->failed || napi_get_typedarray_info(c->env, c->argv[index], &type, &elements, &data, NULL, NULL) != napi_ok ||
      (size_t)type >= sizeof element_bytes) {
    refuse(c, "expected a typed array");
    return NULL;
  }
  size_t size = elements * element_bytes[type];
  if (offset > size || length > size - offset) refuse(c, "the offset and length lie outside the array");
  return c->failed || !data ? NULL : (uint8_t *)data + offset;
}

struct pollfd *table_argument(call *c, int index, size_t *count, int32_t **rows) {
  size_t elements;
  napi_typedarray_type type;
  *count = size_argument(c, index + 1);
  if (c->failed ||
      napi_get_typedarray_info(c->env, c->argv[index], &type, &elements, (void **)rows, NULL, NULL) != napi_ok ||
      type != napi_int32_array || *count > elements / 3) {
    refuse(c, "expected an Int32Array with three numbers for each socket");
    return NULL;
  }
  /* One more, for the watcher's own use. */
  struct pollfd *fds = calloc(*count + 1, sizeof *fds);
  if (!fds) refuse(c, "out of memory");
  for (size_t i = 0; i < *count && !c->failed; i++) {
    int32_t fd = (*rows)[3 * i], events = (*rows)[3 * i + 1];
    if (fd >= 0 && !owns(c->state, (size_t)fd)) refuse(c, "the descriptor is not the addon's");
    fds[i] = (struct pollfd){fd, (short)((events & 1 ? POLLIN : 0) | (events & 2 ? POLLOUT : 0)), 0};
  }
  if (!c->failed) return fds;
  free(fds);
  return NULL;
}

napi_value outcome(call *c, int64_t result) {
  napi_value value = NULL;
  napi_create_int32(c->env, result < 0 ? -errno : (int32_t)result, &value);
  return value;
}
