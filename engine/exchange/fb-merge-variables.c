/* Variables of one tag become one. */
#include "engine/commands/fb-print.h"
#include "engine/commands/fb-quote.h"
#include "engine/exchange/fb-merge-private.h"
#include "engine/exchange/fb-variable-change.h"

#include <glib/gi18n-lib.h>

/* A module that yields writes nothing. */
static gboolean
is_written (const FbMerge *self, const FbClaim *claim)
{
  const FbItem *writer = fb_model_get (claim->side->model, claim->item->variable.writer.id);
  const FbClaim *writers = writer != NULL ? fb_merge_find_claim (self, claim->side, writer) : NULL;

  return writer != NULL && (writers == NULL || !writers->yields);
}

static char *
dup_writer (const FbClaim *claim)
{
  return fb_model_dup_tag (claim->side->model, claim->item->variable.writer);
}

/* Returns NULL if no side writes it. */
static FbClaim *
choose_writer (FbMerge *self, FbClaim *first)
{
  FbClaim *holder = NULL;

  for (FbClaim *claim = first; claim != NULL; claim = claim->next)
    if (is_written (self, claim) && holder == NULL)
      holder = claim;
    else if (is_written (self, claim))
      {
        g_autofree char *one = dup_writer (holder);
        g_autofree char *other = dup_writer (claim);
        g_autofree char *text = g_strdup_printf (_ ("It has two writers: %s in %s, and %s in %s."), one,
                                                 holder->side->title, other, claim->side->title);

        holder->yields = claim->yields = TRUE;
        holder = fb_merge_contest (self, holder, claim, text);
        holder->yields = FALSE;
      }
  return holder;
}

/* The claim whose type, and with no writer whose value, the variable gets. A value of 0 is one not given. */
static FbClaim *
choose_type (FbMerge *self, FbClaim *first, gboolean has_writer)
{
  FbClaim *holder = first;

  for (FbClaim *claim = first->next; claim != NULL; claim = claim->next)
    {
      const FbItem *a = holder->item, *b = claim->item;
      g_autofree char *value_a = fb_variable_dup_value (a);
      g_autofree char *value_b = fb_variable_dup_value (b);
      g_autofree char *text = NULL;

      if (a->variable.type != b->variable.type)
        text = g_strdup_printf (_ ("Its type is %s in %s, and %s in %s."), fb_type_name (a->variable.type),
                                holder->side->title, fb_type_name (b->variable.type), claim->side->title);
      else if (has_writer || b->variable.value == 0 || a->variable.value == b->variable.value)
        continue;
      else if (a->variable.value != 0)
        text = g_strdup_printf (_ ("Its value is %s in %s, and %s in %s."), value_a, holder->side->title,
                                value_b, claim->side->title);
      holder = text != NULL ? fb_merge_contest (self, holder, claim, text) : claim;
    }
  return holder;
}

static void
fill_text (char **field, const char *text)
{
  if (*field == NULL)
    *field = g_strdup (text);
}

static void
fill_gaps (FbItem *joined, const FbItem *other)
{
  double low = isnan (joined->variable.low) ? other->variable.low : joined->variable.low;
  double high = isnan (joined->variable.high) ? other->variable.high : joined->variable.high;
  gboolean is_other_unit = joined->variable.unit != NULL && other->variable.unit != NULL &&
                           !g_str_equal (joined->variable.unit, other->variable.unit);

  if (!(low > high) && !is_other_unit)
    {
      joined->variable.low = low;
      joined->variable.high = high;
    }
  if (joined->variable.flags == 0)
    joined->variable.flags = other->variable.flags;
  fill_text (&joined->variable.unit, other->variable.unit);
  fill_text (&joined->desc, other->desc);
  fill_text (&joined->system, other->system);
}

/* Says what will be different for the side of @claim. */
static void
warn_of_changes (FbMerge *self, const FbClaim *claim, const FbItem *joined, const FbClaim *writer)
{
  const FbItem *item = claim->item;
  const char *title = claim->side->title;
  guint place = claim->side->place;
  g_autofree char *value = fb_variable_dup_value (joined);
  g_autofree char *flags = fb_flags_to_string (joined->variable.flags);

  if (item->variable.unit != NULL && !g_str_equal (item->variable.unit, joined->variable.unit))
    fb_proposal_add (self->proposal, FB_FINDING_WARNING, place, item->name,
                     _ ("Its unit is %s in %s, and will be %s. No value is converted."), item->variable.unit,
                     title, joined->variable.unit);
  if (writer != NULL && item->variable.flags != 0 && item->variable.writer.id == 0)
    fb_proposal_add (self->proposal, FB_FINDING_WARNING, place, item->name,
                     _ ("A station sets it in %s. From now on %s writes it."), title, writer->side->title);
  if (writer == NULL && item->variable.flags != 0 && item->variable.flags != joined->variable.flags)
    fb_proposal_add (self->proposal, FB_FINDING_WARNING, place, item->name,
                     _ ("It has other flags in %s, and will have %s."), title, flags);
  if (writer == NULL && item->n_users > 0 && item->variable.value == 0 && joined->variable.value != 0)
    fb_proposal_add (self->proposal, FB_FINDING_WARNING, place, item->name,
                     _ ("%s reads it as 0, and will read %s."), title, value);
}

/* The claim that says where it is drawn: the writer's, or else the first that draws it at all. */
static const FbClaim *
choose_place (const FbClaim *first, const FbClaim *writer)
{
  for (const FbClaim *claim = first; writer == NULL && claim != NULL; claim = claim->next)
    if (claim->item->n_users > 0 || !isnan (claim->item->x))
      return claim;
  return writer != NULL ? writer : first;
}

static void
append_place (GString *line, const FbClaim *claim)
{
  const FbItem *item = claim->item, *sheet = fb_model_get (claim->side->model, item->parent);

  fb_append_text (line, "sheet", sheet != NULL ? sheet->name : "");
  if (isnan (item->x))
    fb_append_text (line, "pos", "");
  fb_append_position (line, item->x, item->y);
  fb_append_text (line, "flip", item->flipped ? "true" : "false");
}

static void
change_in_project (FbMerge *self, const FbClaim *own, const FbItem *joined, const FbClaim *place,
                   GString *story)
{
  g_autoptr (GString) words = g_string_new (NULL);

  if (own->yields)
    {
      g_autofree char *writer = dup_writer (own);

      g_string_append_printf (self->changes, "disconnect %s\n", writer);
    }
  fb_variable_append_change (own->item, joined, words, story);
  if (place != own)
    append_place (words, place);
  if (words->len > 0)
    g_string_append_printf (self->changes, "edit %s%s\n", own->item->name, words->str);
}

static void
declare (FbMerge *self, FbItem *joined, const FbClaim *place)
{
  joined->parent = place->item->parent;
  joined->x = place->item->x;
  joined->y = place->item->y;
  joined->flipped = place->item->flipped;
  fb_print_item (place->side->model, joined, FB_PRINT_NONE, self->declarations);
}

static void
join (FbMerge *self, FbClaim *first)
{
  guint n_refusals = self->proposal->counts[FB_FINDING_REFUSAL];
  const FbClaim *writer = choose_writer (self, first);
  const FbClaim *typed = choose_type (self, first, writer != NULL);
  g_autoptr (FbItem) joined = fb_item_copy (writer != NULL ? writer->item : first->item);
  g_autoptr (GString) titles = g_string_new (NULL);
  g_autoptr (GString) story = g_string_new (NULL);

  if (self->proposal->counts[FB_FINDING_REFUSAL] > n_refusals)
    return;
  if (writer == NULL || joined->variable.type != typed->item->variable.type)
    joined->variable.value = typed->item->variable.value;
  joined->variable.type = typed->item->variable.type;
  for (const FbClaim *claim = first; claim != NULL; claim = claim->next)
    fill_gaps (joined, claim->item);
  for (const FbClaim *claim = first; claim != NULL; claim = claim->next)
    {
      warn_of_changes (self, claim, joined, writer);
      g_string_append_printf (titles, "%s%s",
                              claim == first        ? ""
                              : claim->next != NULL ? ", "
                                                    : _ (" and "),
                              claim->side->title);
    }

  if (first->side->place == 0)
    change_in_project (self, first, joined, choose_place (first, writer), story);
  else
    declare (self, joined, choose_place (first, writer));
  if (story->len > 0)
    g_string_prepend (story, "\n");
  if (writer != NULL)
    fb_proposal_add (self->proposal, FB_FINDING_CHANGED, 0, first->item->name,
                     _ ("Shared by %s; written in %s.%s"), titles->str, writer->side->title, story->str);
  else
    fb_proposal_add (self->proposal, FB_FINDING_CHANGED, 0, first->item->name, _ ("Shared by %s.%s"),
                     titles->str, story->str);
}

void
fb_merge_join_variables (FbMerge *self, FbClaim *first)
{
  if (first->next != NULL)
    join (self, first);
  else if (first->side->place > 0)
    {
      fb_print_item (first->side->model, first->item, FB_PRINT_NONE, self->declarations);
      fb_merge_report_new (self, first);
    }
}

/* ---- Tags that a script reads and does not declare ---- */

static void
check_readers (FbMerge *self, const FbSide *part, const FbItem *stand_in, const char *tag, FbType type,
               const FbSide *owner)
{
  for (guint u = 0; u < stand_in->n_users; u++)
    {
      const FbItem *reader = fb_model_get (part->model, stand_in->users[u]);

      for (int p = 0; reader->kind == FB_ITEM_MODULE && p < reader->n_bindings; p++)
        {
          const FbPort *port = &reader->module.shape->ports[p];

          if (reader->bindings[p].to.id != stand_in->id || fb_type_feeds (type, port->type))
            continue;
          fb_proposal_add (self->proposal, FB_FINDING_REFUSAL, part->place, tag,
                           _ ("Its type is %s in %s, so it cannot feed %s.%s in %s, which is %s."),
                           fb_type_name (type), owner->title, reader->name, port->name, part->title,
                           fb_type_name (port->type));
          return;
        }
    }
}

static void
check_outside_tag (FbMerge *self, const FbSide *part, const FbItem *stand_in, const char *tag)
{
  for (const FbSide *side = self->sides; side < self->sides + self->n_sides; side++)
    {
      FbVariableInfo info;
      FbRef variable;

      if (!(stand_in->variable.type == FB_FLUID ? fb_model_resolve_fluid
                                                : fb_model_resolve) (side->model, tag, &variable, NULL) ||
          (variable.port == 0 && fb_side_is_stand_in (side, fb_model_get (side->model, variable.id))) ||
          !fb_model_describe (side->model, variable, &info))
        continue;
      check_readers (self, part, stand_in, tag, info.type, side);
      fb_proposal_add (self->proposal, FB_FINDING_CHANGED, part->place, tag, _ ("Comes from %s; read in %s."),
                       side->title, part->title);
      return;
    }
  fb_proposal_add (
      self->proposal, FB_FINDING_REFUSAL, part->place, tag,
      _ ("%s reads it, but no side has it. Declare it with var, or merge the part that has it too."),
      part->title);
}

void
fb_merge_check_outside_tags (FbMerge *self, const FbSide *part)
{
  for (const FbItem *item = NULL; (item = fb_model_next (part->model, item));)
    if (fb_side_is_stand_in (part, item) && item->n_users > 0)
      check_outside_tag (self, part, item, g_hash_table_lookup (part->outside, item->name));
}
