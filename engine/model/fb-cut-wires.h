/* The wires that an edit took away. */
#pragma once

#include "engine/model/fb-model.h"

/* The names of the ports at which the module of @change had a wire or a tag, and now has none. It is empty
 * for a part, for a module that came or went, and for other items. Returns: (transfer container). */
GPtrArray *fb_change_list_cut_ports (const FbChange *change);
