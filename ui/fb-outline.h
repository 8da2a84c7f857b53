/* The pages of a model as the rows of a tree: the main sheet, the sheets, the panels, the composites with
 * their instances, and the symbols. It needs no GTK. */
#pragma once

#include "engine/model/fb-tree.h"

#include <glib-object.h>

/* The `id` of the heading above the panels, the composites or the symbols, which has no page. */
#define FB_OUTLINE_HEADING(kind) ((FbId) FB_MAX_ID + 1 + (kind))

#define FB_TYPE_OUTLINE_ROW (fb_outline_row_get_type ())
G_DECLARE_FINAL_TYPE (FbOutlineRow, fb_outline_row, FB, OUTLINE_ROW, GObject)

struct _FbOutlineRow
{
  GObject parent_instance;

  FbId id; /* a heading, or the item that names the page; 0 for the main sheet */
  FbPage page;
  char *name, *title, *system; /* the last two may be NULL */
  int depth;
  gboolean is_heading, is_sheet, has_children, is_expanded;
  gboolean is_disabled; /* there are modules on or under it, and none of them runs */
};

gboolean fb_outline_row_equal (const FbOutlineRow *a, const FbOutlineRow *b);

/* @expanded is a set of row IDs. The main sheet is listed if it is used or is @current.
 * Returns: (transfer full): of FbOutlineRow. */
GPtrArray *fb_outline_list (const FbModel *model, GHashTable *expanded, FbPage current);

/* Adds to @expanded what hides the row of @page. */
void fb_outline_expand_to (const FbModel *model, GHashTable *expanded, FbPage page);

/* Whether the rows, or the number of a composite's instances or a symbol's uses, can differ after @changes.
 */
gboolean fb_outline_is_changed (const FbChanges *changes);

/* Whether something is drawn on the main sheet, or there is no other. */
gboolean fb_outline_has_main_sheet (const FbModel *model);

/* The page of the first row. */
FbPage fb_outline_get_first_page (const FbModel *model);

/* The items of @kind by name, with 9 before 10. Returns: (transfer container): of FbItem. */
GPtrArray *fb_outline_list_kind (const FbModel *model, FbItemKind kind);

/* Whether @item is @ancestor, or is in it at any depth. */
gboolean fb_item_is_within (const FbModel *model, const FbItem *item, FbId ancestor);

static inline gboolean
fb_page_is (FbPage a, FbPage b)
{
  return a.sheet == b.sheet && a.instance == b.instance;
}

gboolean fb_page_exists (const FbModel *model, FbPage page);

/* Whether it is a panel or a symbol, and so not a diagram. */
gboolean fb_page_is_panel (const FbModel *model, FbPage page);

/* The name of its instance, or else of its sheet or composite. */
const char *fb_page_get_name (const FbModel *model, FbPage page);
