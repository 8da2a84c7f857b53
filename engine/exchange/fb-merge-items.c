/* All but variables: which of one name wins, and declaring it. */
#include "engine/commands/fb-print.h"
#include "engine/commands/fb-quote.h"
#include "engine/exchange/fb-merge-private.h"
#include "engine/model/fb-composite.h"
#include "engine/model/fb-pipes.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

/* The members of @composite: its modules last, in their listed order. */
static GPtrArray *
list_members (const FbSide *side, const FbItem *composite)
{
  const GArray *ids = fb_tree_get_children (side->tree, composite->id);
  GPtrArray *members = g_ptr_array_new (), *modules = g_ptr_array_new ();

  for (guint i = 0; i < ids->len; i++)
    {
      const FbItem *member = fb_model_get (side->model, g_array_index (ids, FbId, i));

      g_ptr_array_add (member->kind == FB_ITEM_MODULE ? modules : members, (gpointer) member);
    }
  fb_sort_by_rank (modules);
  g_ptr_array_extend_and_steal (members, modules);
  return members;
}

/* ---- Clashes ---- */

typedef struct
{
  char *text;
  const char *name; /* of the member, as it was typed */
} Line;

static void
line_clear (gpointer line)
{
  g_free (((Line *) line)->text);
}

static int
compare_lines (gconstpointer a, gconstpointer b)
{
  return strcmp (((const Line *) a)->text, ((const Line *) b)->text);
}

/* A Line for each member that bears on what a composite computes, whatever the drawing and the comments. */
static GArray *
spell_composite (const FbClaim *claim)
{
  g_autoptr (GPtrArray) members = list_members (claim->side, claim->item);
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (Line));
  guint n_variables = 0;

  g_array_set_clear_func (lines, line_clear);
  for (guint i = 0; i < members->len; i++)
    {
      const FbItem *original = g_ptr_array_index (members, i);
      g_autoptr (FbItem) member = fb_item_copy (original);
      g_autofree char *name = member->name;
      GString *text;

      member->name = fb_fold (name);
      if (member->kind == FB_ITEM_NOTE)
        continue;
      g_clear_pointer (&member->desc, g_free);
      text = g_string_new (NULL);
      fb_print_item (claim->side->model, member, FB_PRINT_UNPLACED, text);
      g_array_append_vals (lines, &(Line){ g_string_free (text, FALSE), original->name }, 1);
      n_variables += member->kind == FB_ITEM_VARIABLE;
    }
  if (n_variables > 1)
    qsort (lines->data, n_variables, sizeof (Line), compare_lines);
  return lines;
}

/* The name of the first of @lines that @others lack, or NULL. */
static const char *
find_odd_line (const GArray *lines, const GArray *others)
{
  g_autoptr (GHashTable) texts = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < others->len; i++)
    g_hash_table_add (texts, g_array_index (others, Line, i).text);
  for (guint i = 0; i < lines->len; i++)
    if (!g_hash_table_contains (texts, g_array_index (lines, Line, i).text))
      return g_array_index (lines, Line, i).name;
  return NULL;
}

/* Returns NULL if they are alike. */
static char *
compare_composites (const FbClaim *a, const FbClaim *b)
{
  g_autoptr (GArray) lines_a = spell_composite (a);
  g_autoptr (GArray) lines_b = spell_composite (b);
  const char *odd = find_odd_line (lines_b, lines_a);

  if (odd != NULL || (odd = find_odd_line (lines_a, lines_b)) != NULL)
    return g_strdup_printf (_ ("The composites in %s and %s differ, first at %s."), a->side->title,
                            b->side->title, odd);
  for (guint i = 0; i < MIN (lines_a->len, lines_b->len); i++)
    if (compare_lines (&g_array_index (lines_a, Line, i), &g_array_index (lines_b, Line, i)) != 0)
      return g_strdup_printf (_ ("The composites in %s and %s list their modules in another order."),
                              a->side->title, b->side->title);
  return NULL;
}

/* The lines of a symbol and its instruments, whose names do not matter. */
static char *
spell_symbol (const FbClaim *claim)
{
  g_autoptr (GPtrArray) items = list_members (claim->side, claim->item);
  GString *text = g_string_new (NULL);

  g_ptr_array_add (items, (gpointer) claim->item);
  for (guint i = 0; i < items->len; i++)
    {
      g_autoptr (FbItem) copy = fb_item_copy (g_ptr_array_index (items, i));

      copy->name[0] = '\0';
      fb_print_item (claim->side->model, copy, FB_PRINT_LOOSE, text);
    }
  return g_string_free (text, FALSE);
}

/* Returns NULL if they are alike. */
static char *
compare_symbols (const FbClaim *a, const FbClaim *b)
{
  g_autofree char *text_a = spell_symbol (a), *text_b = spell_symbol (b);

  return g_str_equal (text_a, text_b)
             ? NULL
             : g_strdup_printf (_ ("The symbols in %s and %s differ."), a->side->title, b->side->title);
}

/* Returns NULL if they join. */
static char *
describe_clash (const FbClaim *a, const FbClaim *b)
{
  if (a->item->kind == FB_ITEM_SHEET ||
      (fb_item_is_automatic_node (a->item) && fb_item_is_automatic_node (b->item)))
    return NULL;
  if (a->item->kind == FB_ITEM_COMPOSITE)
    return compare_composites (a, b);
  if (a->item->kind == FB_ITEM_SYMBOL)
    return compare_symbols (a, b);
  if (a->item->kind != FB_ITEM_MODULE)
    return g_strdup_printf (_ ("The name is taken in %s and in %s."), a->side->title, b->side->title);
  return g_strdup_printf (_ ("The name is that of two modules: %s in %s, and %s in %s."),
                          a->item->module.shape->algorithm->name, a->side->title,
                          b->item->module.shape->algorithm->name, b->side->title);
}

void
fb_merge_settle_items (FbMerge *self, FbClaim *first)
{
  FbClaim *holder = first;
  guint n_refusals = self->proposal->counts[FB_FINDING_REFUSAL];

  if (first->next == NULL && first->side->place > 0 && first->item->kind != FB_ITEM_INSTRUMENT &&
      first->item->kind != FB_ITEM_MAP && !fb_item_is_training_detail (first->item))
    fb_merge_report_new (self, first);
  for (FbClaim *claim = first->next; claim != NULL; claim = claim->next)
    {
      g_autofree char *clash = describe_clash (holder, claim);

      if (clash != NULL)
        holder = fb_merge_contest (self, holder, claim, clash);
      else if (claim->item->kind != FB_ITEM_MODULE)
        fb_proposal_add (self->proposal, FB_FINDING_CHANGED, claim->side->place, holder->item->name,
                         claim->item->kind == FB_ITEM_SHEET
                             ? _ ("The sheet of %s also gets the blocks of %s, below its own.")
                         : claim->item->kind == FB_ITEM_SYMBOL
                             ? _ ("The symbol is the same in %s and %s.")
                             : _ ("The composite is the same in %s and %s."),
                         holder->side->title, claim->side->title);
    }

  /* While the clash stands neither yields, so that the tags which both write are listed too. */
  for (FbClaim *claim = first; claim != NULL; claim = claim->next)
    claim->yields = claim != holder && n_refusals == self->proposal->counts[FB_FINDING_REFUSAL];
}

/* ---- Declaring ---- */

/* The project's item that @item takes the place of, or NULL. It hands on its ID, and so its wires and state.
 */
static const FbItem *
find_replaced (const FbMerge *self, const FbItem *item)
{
  const FbItem *old = fb_model_find (self->sides->model, item->name);

  return old != NULL && old->kind == item->kind ? old : NULL;
}

static gboolean
has_lost_tag (const FbMerge *self, const FbSide *part, const FbItem *item, int binding)
{
  const FbItem *tag = fb_model_get (part->model, item->bindings[binding].to.id);
  const FbClaim *claim;

  if (tag == NULL || item->kind != FB_ITEM_MODULE || item->module.shape->ports[binding].role != FB_OUTPUT)
    return FALSE;
  claim = fb_merge_find_claim (self, part, tag);
  return claim != NULL && claim->yields;
}

static void
declare (FbMerge *self, const FbSide *part, const FbItem *item, guint rank)
{
  const FbItem *old = find_replaced (self, item);
  g_autoptr (FbItem) copy = fb_item_copy (item);
  g_autoptr (GString) line = g_string_new (NULL);

  for (int i = 0; i < item->n_bindings; i++)
    if (has_lost_tag (self, part, item, i))
      copy->bindings[i].to = (FbRef){ 0 };

  /* One module for another is drawn where that was. */
  if (old != NULL && item->kind == FB_ITEM_MODULE && item->scope == FB_SCOPE_PLANT)
    {
      const FbItem *sheet = fb_model_get (self->sides->model, old->parent);

      fb_print_item (part->model, copy, FB_PRINT_UNPLACED, line);
      fb_append_text (g_string_truncate (line, line->len - 1), "sheet", sheet != NULL ? sheet->name : "");
      fb_append_position (line, old->x, old->y);
      rank = old->module.rank;
    }
  else
    {
      fb_print_item (part->model, copy, FB_PRINT_NONE, line);
      g_string_truncate (line, line->len - 1);
    }

  for (int i = 0; i < item->n_bindings; i++)
    {
      const FbItem *source = fb_model_get (part->model, item->bindings[i].to.id);

      if (source != NULL && fb_side_is_stand_in (part, source))
        g_string_replace (line, source->name, g_hash_table_lookup (part->outside, source->name), 0);
    }
  if (rank != 0)
    g_string_append_printf (line, " rank=%u", rank);
  if (old != NULL)
    g_string_append_printf (line, " id=%u", old->id);
  else if (item->kind == FB_ITEM_ALARM || item->kind == FB_ITEM_MAP) /* with an ID, its tag may be gone */
    g_string_append_printf (line, " id=%u", fb_model_get_next_id (self->sides->model) + self->n_stated_ids++);
  if (old != NULL && item->scope == FB_SCOPE_PLANT)
    g_string_append_printf (self->drops, "drop %u\n", old->id);
  g_string_append_printf (self->declarations, "%s\n", line->str);
}

/* It comes with what is in it, which replaces all that was. */
static void
declare_whole (FbMerge *self, const FbSide *part, const FbItem *item)
{
  const FbItem *old = find_replaced (self, item);
  const GArray *old_members = fb_tree_get_children (self->sides->tree, old != NULL ? old->id : 0);
  g_autoptr (GPtrArray) members = list_members (part, item);

  for (guint i = 0; i < old_members->len; i++)
    g_string_append_printf (self->drops, "drop %u\n", g_array_index (old_members, FbId, i));
  if (old != NULL)
    g_hash_table_add (self->redrawn, GUINT_TO_POINTER (old->id));
  declare (self, part, item, 0);

  /* Where members keep old IDs, those do not give the listed order. */
  for (guint i = 0, rank = 0; i < members->len; i++)
    {
      const FbItem *member = g_ptr_array_index (members, i);

      declare (self, part, member, old != NULL && member->kind == FB_ITEM_MODULE ? ++rank : 0);
    }
}

static void
declare_streams (FbMerge *self, const FbSide *part, const FbItem *instance)
{
  const GArray *ids = fb_tree_get_children (part->tree, instance->id);

  for (guint i = 0; i < ids->len; i++)
    {
      const FbItem *inner = fb_model_get (part->model, g_array_index (ids, FbId, i));

      if (inner->kind == FB_ITEM_MODULE && inner->module.stream != NULL)
        fb_print_item (part->model, inner, FB_PRINT_NONE, self->declarations);
      declare_streams (self, part, inner);
    }
}

static gboolean
has_won (const FbMerge *self, const FbSide *part, const FbItem *item)
{
  const FbClaim *claim = fb_merge_find_claim (self, part, item);

  return claim != NULL && !claim->yields;
}

void
fb_merge_declare_items (FbMerge *self, const FbSide *part)
{
  static const FbItemKind later_kinds[] = { FB_ITEM_NOTE,  FB_ITEM_ALARM,       FB_ITEM_TREND,
                                            FB_ITEM_WATCH, FB_ITEM_SYMBOL,      FB_ITEM_PANEL,
                                            FB_ITEM_LINK,  FB_ITEM_MALFUNCTION, FB_ITEM_LESSON };
  g_autoptr (GPtrArray) modules = fb_model_list_ranked (part->model, 0);

  for (const FbItem *item = NULL; (item = fb_model_next (part->model, item));)
    if (item->kind == FB_ITEM_COMPOSITE && has_won (self, part, item))
      declare_whole (self, part, item);
    else if (item->kind == FB_ITEM_SHEET && has_won (self, part, item))
      declare (self, part, item, 0);

  /* With no rank, they are listed in the order of their lines, after the project's. */
  for (guint i = 0; i < modules->len; i++)
    if (has_won (self, part, g_ptr_array_index (modules, i)))
      {
        declare (self, part, g_ptr_array_index (modules, i), 0);
        declare_streams (self, part, g_ptr_array_index (modules, i));
      }
  for (guint i = 0; i < G_N_ELEMENTS (later_kinds); i++)
    for (const FbItem *item = NULL; (item = fb_model_next (part->model, item));)
      if (item->kind == later_kinds[i] && has_won (self, part, item))
        declare_whole (self, part, item);
}
