/* A runner as a JavaScript function. Arrays are looked up at every run, so no pointer into one outlives it. */
#include "addon.h"
#include "runner.h"

/* A ViewList. Its arrays are looked up as the run reaches them, and the last few are remembered. */
enum { REMEMBERED = 128 };
typedef struct {
  region region;
  napi_env env;
  napi_value views;
  /* Where each array starts, and then where the last one ends. */
  const double *starts;
  size_t count;
  struct {
    size_t number;
    region array;
  } known[REMEMBERED];
} list;

static size_t locate(region *whole, size_t at, uint8_t **bytes) {
  list *l = (list *)whole;
  size_t index = 0;
  for (size_t high = l->count - 1; index < high;) {
    size_t middle = (index + high) / 2;
    if (l->starts[middle + 1] > (double)at) high = middle;
    else index = middle + 1;
  }
  region *array = &l->known[index % REMEMBERED].array;
  if (l->known[index % REMEMBERED].number != index + 1) {
    napi_value view;
    if (napi_get_element(l->env, l->views, (uint32_t)index, &view) != napi_ok ||
        !array_bytes(l->env, view, &array->bytes, &array->size))
      return 0;
    l->known[index % REMEMBERED].number = index + 1;
  }
  double offset = (double)at - l->starts[index];
  if (l->starts[index + 1] - l->starts[index] != (double)array->size || !(offset >= 0 && offset < (double)array->size))
    return 0;
  *bytes = array->bytes + (size_t)offset;
  return array->size - (size_t)offset;
}

/* Anything else is a region of no bytes. */
static void find_region(napi_env env, napi_value value, list *l) {
  if (array_bytes(env, value, &l->region.bytes, &l->region.size)) return;
  napi_value starts;
  uint8_t *bytes;
  size_t size;
  if (napi_get_named_property(env, value, "views", &l->views) != napi_ok ||
      napi_get_named_property(env, value, "starts", &starts) != napi_ok || !array_bytes(env, starts, &bytes, &size) ||
      size < 2 * sizeof(double) || (uintptr_t)bytes % sizeof(double) != 0)
    return;
  l->env = env;
  l->starts = (const double *)bytes;
  l->count = size / sizeof(double) - 1;
  memset(l->known, 0, sizeof l->known);
  double end = l->starts[l->count];
  l->region = (region){NULL, end >= 0 && end < 0x1p53 ? (size_t)end : 0, locate};
}

/* (data, out, plan), of which the last two may be left out. With no arguments it gives its memory back. */
static EXPORTED(js_run) {
  napi_value argv[3], result = NULL;
  size_t argc = 3;
  runner *r;
  if (napi_get_cb_info(env, info, &argc, argv, NULL, (void **)&r) != napi_ok) return NULL;
  if (argc == 0) return runner_clear(r), NULL;
  if (argc > 2) {
    region table = {0};
    array_bytes(env, argv[2], &table.bytes, &table.size);
    runner_load(r, table.bytes, table.size);
  }
  list buffers[2];
  for (size_t i = 0; i < 2; i++) {
    buffers[i].region = (region){0};
    if (i < argc) find_region(env, argv[i], &buffers[i]);
  }
  int status = runner_run(r, &buffers[DATA].region, &buffers[OUT].region);
  /* Making a number costs a small call a tenth of its time, so DONE is undefined. */
  if (status != DONE) napi_create_int32(env, status, &result);
  return result;
}

static void free_runner(napi_env env, void *block, void *r) {
  (void)env, (void)block;
  runner_clear(r);
  free(r);
}

/* The function's `block` owns the runner, and cannot be taken off it. Undefined where memory cannot be lent to V8. */
EXPORTED(js_create_runner) {
  call c;
  begin_call(&c, env, info, 0);
  if (c.failed || (!c.state->staging && !(c.state->staging = aligned_alloc(64, STAGING_BYTES)))) return NULL;
  runner *r = calloc(1, sizeof *r);
  napi_property_descriptor block = {.utf8name = "block"};
  if (!r || napi_create_external_arraybuffer(env, &r->block, sizeof r->block, free_runner, r, &block.value) != napi_ok)
    return free(r), NULL;
  r->channels = &c.state->channels;
  r->staging = c.state->staging;
  napi_value function;
  if (napi_create_function(env, "run", NAPI_AUTO_LENGTH, js_run, r, &function) != napi_ok) return NULL;
  return napi_define_properties(env, function, 1, &block) == napi_ok ? function : NULL;
}

/* The bytes that runners have written to a descriptor, or read from it if the second argument is 1. */
EXPORTED(js_traffic) {
  call c;
  begin_call(&c, env, info, 2);
  channel *link = channel_argument(&c, 0);
  bool reading = size_argument(&c, 1) == 1;
  napi_value result = NULL;
  if (!c.failed) napi_create_double(env, reading ? link->read : link->written, &result);
  return result;
}

EXPORTED(js_now) {
  (void)info;
  napi_value result = NULL;
  napi_create_double(env, milliseconds_now(), &result);
  return result;
}
