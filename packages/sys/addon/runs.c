/* A runner as a JavaScript function. Arrays are looked up at every run, so no pointer into one outlives it. */
#include "addon.h"
#include "background.h"

#include <sys/ioctl.h>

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

/* Returns the kind of a typed array, and otherwise -1. What is not a list either is a region of no bytes. */
static int find_region(napi_env env, napi_value value, list *l) {
  napi_value starts;
  uint8_t *bytes;
  size_t size;
  int kind = array_kind(env, value, &l->region.bytes, &l->region.size, &size);
  if (kind >= 0) return kind;
  if (napi_get_named_property(env, value, "views", &l->views) != napi_ok ||
      napi_get_named_property(env, value, "starts", &starts) != napi_ok || !array_bytes(env, starts, &bytes, &size) ||
      size < 2 * sizeof(double) || (uintptr_t)bytes % sizeof(double) != 0)
    return -1;
  l->env = env;
  l->starts = (const double *)bytes;
  l->count = size / sizeof(double) - 1;
  memset(l->known, 0, sizeof l->known);
  double end = l->starts[l->count];
  l->region = (region){NULL, end >= 0 && end < 0x1p53 ? (size_t)end : 0, locate};
  return -1;
}

static void load_table(napi_env env, runner *r, napi_value value) {
  region table = {0};
  array_bytes(env, value, &table.bytes, &table.size);
  runner_load(r, table.bytes, table.size);
}

/* (data, out, plan), of which the last two may be left out. With no arguments it gives its memory back. */
static EXPORTED(js_run) {
  napi_value argv[3], result = NULL;
  size_t argc = 3;
  runner *r;
  if (napi_get_cb_info(env, info, &argc, argv, NULL, (void **)&r) != napi_ok) return NULL;
  if (argc == 0) return end_background(env, r), runner_clear(r), NULL;
  if (background_busy(r->background)) return napi_create_int32(env, OUTSIDE, &result), result;
  if (argc > 2) load_table(env, r, argv[2]);
  list buffers[2];
  for (size_t i = 0; i < 2; i++) {
    buffers[i].region = (region){0};
    int kind = i < argc ? find_region(env, argv[i], &buffers[i]) : -1;
    if (i == DATA) r->array_kind = kind;
  }
  int status = runner_run(r, &buffers[DATA].region, &buffers[OUT].region, milliseconds_now());
  /* Making a number costs a small call a tenth of its time, so DONE is undefined. */
  if (status != DONE) napi_create_int32(env, status, &result);
  return result;
}

/* (plan, ...blocks), where the plan is undefined unless it has changed. */
static EXPORTED(js_run_on) {
  napi_value argv[1 + MOST_BLOCKS], result = NULL;
  size_t argc = 1 + MOST_BLOCKS, count = 0;
  runner *r;
  napi_valuetype type;
  if (napi_get_cb_info(env, info, &argc, argv, NULL, (void **)&r) != napi_ok || napi_typeof(env, argv[0], &type) != napi_ok)
    return NULL;
  if (background_busy(r->background)) return napi_create_int32(env, OUTSIDE, &result), result;
  if (type != napi_undefined) load_table(env, r, argv[0]);
  region blocks[MOST_BLOCKS], *buffers[MOST_BLOCKS];
  for (; count + 1 < argc && count < MOST_BLOCKS; count++) {
    *(buffers[count] = &blocks[count]) = (region){0};
    array_bytes(env, argv[1 + count], &blocks[count].bytes, &blocks[count].size);
  }
  r->array_kind = -1;
  int status = runner_run_on(r, buffers, count, milliseconds_now());
  if (status != DONE) napi_create_int32(env, status, &result);
  return result;
}

static bool serves(const block *b, size_t length) {
  size_t shortest = count_of(b->shortest), unit = count_of(b->unit);
  return length >= shortest && length <= count_of(b->longest) && unit > 0 && (length - shortest) % unit == 0;
}

/* (data): runs the last plan again as the next call, if the array is one that it was told to. Undefined means done. */
static EXPORTED(js_repeat) {
  napi_value array, result = NULL;
  size_t argc = 1, length;
  runner *r;
  region data = {0};
  if (napi_get_cb_info(env, info, &argc, &array, NULL, (void **)&r) != napi_ok) return NULL;
  block *b = &r->block;
  double now = milliseconds_now();
  int kind = array_kind(env, array, &data.bytes, &data.size, &length);
  if (kind >= 0 && kind == r->array_kind && serves(b, length) && now < b->due && !background_busy(r->background)) {
    b->sequence++;
    b->stretch = (double)(length / count_of(b->unit));
    if (runner_run(r, &data, &data, now) == DONE) return NULL;
  }
  napi_get_boolean(env, false, &result);
  return result;
}

static void free_runner(napi_env env, void *block, void *r) {
  (void)block;
  end_background(env, r);
  runner_clear(r);
  free(r);
}

/* Each function's `block` owns the runner, and cannot be taken off it. Undefined where memory cannot be lent to V8. */
EXPORTED(js_create_runner) {
  call c;
  begin_call(&c, env, info, 0);
  if (c.failed || (!c.state->staging && !(c.state->staging = aligned_alloc(64, STAGING_BYTES)))) return NULL;
  runner *r = calloc(1, sizeof *r);
  napi_property_descriptor block = {.utf8name = "block"};
  if (!r || napi_create_external_arraybuffer(env, r, 2 * sizeof r->block, free_runner, r, &block.value) != napi_ok)
    return free(r), NULL;
  r->channels = &c.state->channels;
  r->staging = c.state->staging;
  const char *names[] = {"run", "runOn", "repeat", "handOver", "collect", "look"};
  const napi_callback callbacks[] = {js_run, js_run_on, js_repeat, js_hand_over, js_collect, js_look};
  napi_value all, function;
  if (napi_create_object(env, &all) != napi_ok) return NULL;
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    if (napi_create_function(env, names[i], NAPI_AUTO_LENGTH, callbacks[i], r, &function) != napi_ok ||
        napi_define_properties(env, function, 1, &block) != napi_ok ||
        napi_set_named_property(env, all, names[i], function) != napi_ok)
      return NULL;
  }
  return all;
}

/* The bytes that runners have written to a descriptor, or read from it if the second argument is 1. */
EXPORTED(js_traffic) {
  call c;
  begin_call(&c, env, info, 2);
  channel *link = channel_argument(&c, 0);
  bool reading = size_argument(&c, 1) == 1;
  napi_value result = NULL;
  if (!c.failed) napi_create_double(env, (double)(reading ? link->read : link->written), &result);
  return result;
}

/* About how many bytes wait to be read. */
EXPORTED(js_backlog) {
  call c;
  begin_call(&c, env, info, 1);
  channel *link = channel_argument(&c, 0);
  int bytes = 0;
  if (c.failed) return NULL;
  if (link->incoming) return outcome(&c, (int64_t)least(shared_backlog(link), INT32_MAX));
  return outcome(&c, ioctl(link->fd, FIONREAD, &bytes) < 0 ? -1 : bytes);
}

EXPORTED(js_now) {
  (void)info;
  napi_value result = NULL;
  napi_create_double(env, milliseconds_now(), &result);
  return result;
}
