/* A kind of link. Its descriptor is the only description: validation, the Links page and the columns of a map
 * file come from it. Any thread, with or without a running link. */
#pragma once

#include "engine/model/fb-properties.h"

typedef struct FbLinkSpec FbLinkSpec;
typedef struct FbLinkEntry FbLinkEntry;
typedef struct FbLinkPort FbLinkPort;

typedef enum
{
  FB_LINK_KEY_TEXT,
  FB_LINK_KEY_INTEGER,  /* from `least` to `most` */
  FB_LINK_KEY_NUMBER,   /* finite; bounded too, unless `least` and `most` are equal */
  FB_LINK_KEY_DURATION, /* the same, in seconds, and never below 0 */
  FB_LINK_KEY_CHOICE,   /* one of `choices` */
} FbLinkKeyType;

/* A list of these ends with one that has no name. `title` and `help` are marked with N_(). */
typedef struct
{
  const char *name, *title, *help;
  FbLinkKeyType type;
  const char *preset;         /* as it would be typed; or NULL */
  const char *const *choices; /* NULL-terminated */
  double least, most;
  gboolean is_required;
  gboolean is_word;  /* of a map: a plain word after the tag. These come first, in order */
  const char *offer; /* of a map's choice: what a dialog starts with, if not the preset */
} FbLinkKey;

/* The two keys that the mechanism itself acts on. A kind that takes values in lists them among its own. */
#define FB_LINK_TIMEOUT_KEY(preset_)                                                                         \
  {                                                                                                          \
    "timeout", fb_link_timeout_title, fb_link_timeout_help, FB_LINK_KEY_DURATION, .preset = (preset_)        \
  }
#define FB_MAP_SAFE_KEY                                                                                      \
  {                                                                                                          \
    "safe", fb_map_safe_title, fb_map_safe_help, FB_LINK_KEY_NUMBER                                          \
  }
extern const char fb_link_timeout_title[], fb_link_timeout_help[], fb_map_safe_title[], fb_map_safe_help[];

#define FB_MAX_LINK_COUNTERS 12

typedef struct
{
  const char *name;         /* such as "modbus-server" */
  const char *title, *help; /* N_() */
  const FbLinkKey *keys, *map_keys;
  const char *counters[FB_MAX_LINK_COUNTERS + 1]; /* N_() titles, such as "Full ring" */
  gboolean sends_controls; /* it gets the run controls and the user's own: see fb_link_port_take_control() */

  /* Each key has passed its own check. This refuses what is wrong with them together, such as maps that
   * overlap; gives each entry its `direction` and `peer`; and adds the peers. It does no I/O. A link with no
   * maps must pass. To blame an entry, use fb_link_spec_refuse(). */
  gboolean (*check) (FbLinkSpec *spec, GError **error);

  /* [link] The driver: opens, calls fb_link_port_set_open(), works until the link is stopped, closes, and
   * returns TRUE. After a failure it closes and returns FALSE, and is called again a moment later. */
  gboolean (*run) (FbLinkPort *port, const FbLinkSpec *spec, GError **error);

  /* For a kind whose maps have an address as their last word; else NULL. How many addresses @entry takes, by
   * its `type` and `values`. The next free one is found with it. */
  guint (*get_span) (const FbLinkEntry *entry);

  /* Whether a map with the words of @entry has a use for that one of `map_keys`. NULL if all have. */
  gboolean (*uses_key) (const FbLinkEntry *entry, guint key);
} FbLinkKind;

/* NULL-terminated. */
const FbLinkKind *const *fb_link_kinds_list (void);

/* These return NULL if there is none. */
const FbLinkKind *fb_link_kind_find (const char *name);
const FbLinkKind *fb_link_kind_of (const FbItem *link);
const FbLinkKey *fb_link_key_find (const FbLinkKey *keys, const char *name);

/* For tests, before there is any other thread. */
void fb_link_kinds_add (const FbLinkKind *kind);

/* Reads @word. @number is the index of a choice, seconds for a duration, and NAN for text. */
gboolean fb_link_key_read (const FbLinkKey *self, const char *word, double *number, GError **error);

/* What a link or a map states for @key, one of @keys; NULL if it leaves it to the preset. Returns: (transfer
 * full). */
char *fb_link_key_dup_stated (const FbLinkKey *keys, const FbLinkKey *key, const FbItem *item);
