/* The keys that a broadcast and its listeners share. */
#pragma once

#include "engine/links/fb-link-spec.h"

#include <glib/gi18n-lib.h>

/* clang-format off */
#define FB_BROADCAST_INTERFACE_KEY \
  { "interface", N_ ("Interface"), N_ ("For multicast: the network to use, such as eth0"), FB_LINK_KEY_TEXT }

/* The first of the map keys. */
#define FB_BROADCAST_FORMAT_KEY \
  { "as", N_ ("Format"), N_ ("What the value’s four bytes hold; the same at both ends"), FB_LINK_KEY_CHOICE, \
    .preset = "float32", .choices = (const char *const[]){ "float32", "int32", NULL } }
/* clang-format on */

static inline gboolean
fb_broadcast_entry_is_integer (const FbLinkEntry *entry)
{
  return entry->values[0].number != 0;
}
