/* Linked into a build of the addon, with --wrap, this refuses every external buffer as Electron does. */
#include <node_api.h>

napi_status __wrap_napi_create_external_arraybuffer(void) { return napi_no_external_buffers_allowed; }
