/* What the text of panels, instruments and symbols means. Needs no GTK. */
#pragma once

#include "engine/model/fb-properties.h"
#include "widgets-lib/instruments/fb-instrument-type.h"

/* The instrument types of one model: the library's, and its symbols. It follows the model by itself. */
typedef struct FbPanelTypes FbPanelTypes;

FbPanelTypes *fb_panel_types_new (const FbModel *model);
void fb_panel_types_free (FbPanelTypes *self);

/* fb_instrument_types_list(), brought up to date with the libraries that this process has loaded. */
const FbInstrumentType *const *fb_panel_list_instruments (void);

/* @word is a name from the library, or @SYMBOL. A symbol's parameters are its type's own properties, and its
 * values are their presets. Refuses an unknown word, a bad SVG and a symbol that contains itself.
 * Returns: (transfer none) (nullable): good as long as @self. Ask again after an edit. */
const FbInstrumentType *fb_panel_types_find (FbPanelTypes *self, const char *word, GError **error);

/* The same for an instrument, or for a symbol. */
const FbInstrumentType *fb_panel_types_get (FbPanelTypes *self, const FbItem *item, GError **error);

/* What is wrong with a panel, an instrument or a symbol: an unknown type or key, a bad value, or a broken
 * binding. Returns: (transfer full): sentences; none for other items. */
GStrv fb_panel_types_list_problems (FbPanelTypes *self, const FbItem *item);

/* The keys that an item of @kind has beside those of its type: size, style, local and mark_alarms for a
 * panel; size and style for a symbol; size, angle, z, group and locked for an instrument. A size is the text
 * "W,H". */
const FbInstrumentProperty *fb_panel_list_keys (FbItemKind kind, int *n_keys);

/* Whether @text may be the value of @key, which is any of those or of the item's type. A binding that names
 * nothing may. */
gboolean fb_panel_types_check (FbPanelTypes *self, const FbItem *item, const char *key, const char *text,
                               GError **error);

/* The `size` of an item, or the preset of a panel or a symbol. */
FbInstrumentSize fb_panel_get_size (const FbItem *item);

/* Whether a panel or a symbol has `style=hard`. */
gboolean fb_panel_is_hard (const FbItem *item);

/* The commands that make the symbols @ids, and those that they use, in any project.
 * Returns: (transfer full). */
char *fb_panel_export_symbols (const FbModel *model, const FbId *ids, guint n_ids);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbPanelTypes, fb_panel_types_free)
