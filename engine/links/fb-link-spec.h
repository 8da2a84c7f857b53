/* A link and its maps, checked, and apart from the model. Once it is made it never changes. */
#pragma once

#include "engine/links/fb-link-kind.h"
#include "engine/model/fb-edit.h"

#define FB_MAX_LINK_PEERS 64

typedef enum
{
  FB_LINK_OUT = 1 << 0, /* from the plant */
  FB_LINK_IN = 1 << 1,  /* into it; alone, it needs a station flag */
} FbLinkDirection;

/* A key's value, or its preset. With neither, `text` is NULL and `number` is NAN. */
typedef struct
{
  const char *text;
  double number; /* the index of a choice; seconds for a duration */
} FbLinkValue;

struct FbLinkEntry
{
  FbId id;         /* of its map */
  guint32 number;  /* `number=`: from 1, and it stays when other maps come and go */
  const char *tag; /* with no @ */
  FbRef variable;  /* none if the tag is gone; then it reads as FB_QUALITY_UNKNOWN */
  FbType type;
  gboolean is_writable;      /* it has a station flag, and nothing in the plant writes it */
  double safe;               /* or NAN, to hold */
  const FbLinkValue *values; /* one for each of the kind's `map_keys` */

  /* Set by the kind's `check`. They start as FB_LINK_OUT and 0. */
  FbLinkDirection direction;
  guint peer; /* whose silence makes it stale */
};

struct FbLinkSpec
{
  const FbLinkKind *kind;
  FbId id;
  const char *name;
  const FbLinkValue *values; /* one for each of the kind's `keys` */
  gint64 timeout_us;         /* 0 if a peer is silent only when the driver says so */

  guint n_entries;
  FbLinkEntry *entries; /* in order of number */

  guint n_peers; /* it may have none, as a broadcast has */
  const char *peers[FB_MAX_LINK_PEERS];
};

/* @culprit: (out) (optional): the link or the map that a refusal is about. */
FbLinkSpec *fb_link_spec_new (const FbModel *model, const FbItem *link, FbId *culprit, GError **error);
void fb_link_spec_free (FbLinkSpec *self);

/* Whether a driver would see no difference. */
gboolean fb_link_spec_equal (const FbLinkSpec *a, const FbLinkSpec *b);

/* Refuses an edit that leaves a link that it touched, or whose maps it did, unfit to start. @line says which
 * line did it. With @is_strict, a map that it states must be able to write what comes in. */
gboolean fb_link_specs_check_edit (const FbEdit *edit, gboolean is_strict, int *line, GError **error);

/* The maps of @link, of FbItem, in order of number. Returns: (transfer container). */
GPtrArray *fb_link_list_maps (const FbModel *model, const FbItem *link);

/* ---- For a kind's `check` ---- */

/* @name is shown to the user, such as "Node 2". Returns its index. There are FB_MAX_LINK_PEERS at most. */
guint fb_link_spec_add_peer (FbLinkSpec *self, const char *name);

/* Sets a refusal that blames @entry. Returns FALSE. */
gboolean fb_link_spec_refuse (FbLinkSpec *self, const FbLinkEntry *entry, GError **error, const char *format,
                              ...) G_GNUC_PRINTF (4, 5);

/* ---- For drivers ---- */

static inline gint64
fb_link_value_get_us (FbLinkValue self)
{
  return llround (self.number * 1e6);
}

/* Whether @value may come in: the entry is inward and writable, and the value is one that `write` would take
 * once it is rounded for an int, or made 0 or 1 for a bool. */
gboolean fb_link_entry_accepts (const FbLinkEntry *self, double value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbLinkSpec, fb_link_spec_free)
