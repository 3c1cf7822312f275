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

channel *channel_argument(call *c, int index) {
  size_t fd = size_argument(c, index);
  channel *found = c->failed ? NULL : channel_at(&c->state->channels, fd);
  if (!found) refuse(c, "the descriptor is not the addon's");
  return found;
}

int descriptor_argument(call *c, int index) {
  channel *found = channel_argument(c, index);
  return found ? found->fd : -1;
}

void text_argument(call *c, int index, char *text, size_t capacity) {
  size_t length;
  if (c->failed || napi_get_value_string_utf8(c->env, c->argv[index], text, capacity, &length) != napi_ok ||
      length + 1 >= capacity || strlen(text) != length)
    refuse(c, "expected a short string");
}

bool array_bytes(napi_env env, napi_value value, uint8_t **bytes, size_t *size) {
  size_t elements;
  return array_kind(env, value, bytes, size, &elements) >= 0;
}

int array_kind(napi_env env, napi_value value, uint8_t **bytes, size_t *size, size_t *elements) {
  /* By napi_typedarray_type. The last is Float16Array, in the versions of Node that have it. */
  static const uint8_t element_bytes[] = {1, 1, 1, 2, 2, 4, 4, 4, 8, 8, 8, 2};
  napi_typedarray_type type = (napi_typedarray_type)sizeof element_bytes;
  void *data;
  if (napi_get_typedarray_info(env, value, &type, elements, &data, NULL, NULL) != napi_ok ||
      (size_t)type >= sizeof element_bytes)
    return -1;
  *bytes = data;
  *size = data ? *elements * element_bytes[type] : 0;
  return (int)type;
}

uint8_t *bytes_argument(call *c, int index, size_t length) {
  size_t offset = size_argument(c, index + 1), size;
  uint8_t *bytes;
  if (c->failed || !array_bytes(c->env, c->argv[index], &bytes, &size)) {
    refuse(c, "expected a typed array");
    return NULL;
  }
  if (offset > size || length > size - offset) refuse(c, "the offset and length lie outside the array");
  return c->failed || !bytes ? NULL : bytes + offset;
}

napi_value outcome(call *c, int64_t result) {
  napi_value value = NULL;
  napi_create_int32(c->env, result < 0 ? -errno : (int32_t)result, &value);
  return value;
}
