/* The things that messages and requests hold, as GVariants. Each `pack` returns a floating reference, and
 * each `unpack` a new object. */
#pragma once

#include "engine/session/fb-message.h"

#define FB_WIRE_REFS "a(us)"
#define FB_WIRE_USER "(syas)"
#define FB_WIRE_STATUS "(bdxxtbubbu)"
#define FB_WIRE_EVENTS "a(yxxussb)"
#define FB_WIRE_FILTER "(umsmauxxms)"
#define FB_WIRE_SNAPSHOTS "a(ssxbbu)"
#define FB_WIRE_PEERS "a(" FB_WIRE_USER "au)"
#define FB_WIRE_PROBLEMS "a(us)"
#define FB_WIRE_ALARMS "a(uuxdx)"
#define FB_WIRE_READINGS "(aday)"
#define FB_WIRE_TRACE "((us)b(xdy)ax" FB_WIRE_READINGS "a(xxddddb)(dddx))"
#define FB_WIRE_PAST "(xxa" FB_WIRE_TRACE ")"

/* For an array of one basic @type, such as "u". */
GVariant *fb_pack_numbers (const char *type, GArray *numbers);
GArray *fb_unpack_numbers (GVariant *variant, guint size);

GVariant *fb_pack_refs (const GArray *variables);

/* A port whose name this process has never met is no variable, so that no name is kept for ever. */
GArray *fb_unpack_refs (GVariant *variant);

GVariant *fb_pack_readings (const GArray *readings);
GArray *fb_unpack_readings (GVariant *variant);

GVariant *fb_pack_user (const FbUser *user);
FbUser *fb_unpack_user (GVariant *variant);

GVariant *fb_pack_status (const FbStatus *status);
FbStatus fb_unpack_status (GVariant *variant);

GVariant *fb_pack_events (const GPtrArray *events);
GPtrArray *fb_unpack_events (GVariant *variant);

GVariant *fb_pack_filter (const FbEventFilter *filter);
FbEventFilter *fb_unpack_filter (GVariant *variant);

GVariant *fb_pack_snapshots (const GPtrArray *snapshots);
GPtrArray *fb_unpack_snapshots (GVariant *variant);

GVariant *fb_pack_peers (const GPtrArray *peers);
GPtrArray *fb_unpack_peers (GVariant *variant);

GVariant *fb_pack_problems (const GArray *problems);
GArray *fb_unpack_problems (GVariant *variant);

GVariant *fb_pack_alarms (const GArray *alarms);
GArray *fb_unpack_alarms (GVariant *variant);

GVariant *fb_pack_past (const FbPast *past);
FbPast *fb_unpack_past (GVariant *variant);

/* A file's name in a message need not be UTF-8. */
GVariant *fb_pack_text (const char *text);
