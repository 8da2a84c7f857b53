/* The steps of a merge, and the claims to names. */
#include "engine/commands/fb-apply.h"
#include "engine/commands/fb-names.h"
#include "engine/commands/fb-quote.h"
#include "engine/exchange/fb-merge-private.h"
#include "engine/model/fb-pipes.h"
#include "engine/model/fb-properties.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

static void
choice_clear (gpointer data)
{
  FbChoice *choice = data;

  g_free (choice->name);
  g_free (choice->new_name);
}

GArray *
fb_choices_new (void)
{
  GArray *choices = g_array_new (FALSE, FALSE, sizeof (FbChoice));

  g_array_set_clear_func (choices, choice_clear);
  return choices;
}

static const char *
describe_kind (FbItemKind kind)
{
  static const char *const kinds[FB_N_ITEM_KINDS] = {
    [FB_ITEM_VARIABLE] = N_ ("a variable"),
    [FB_ITEM_MODULE] = N_ ("a module"),
    [FB_ITEM_NOTE] = N_ ("a note"),
    [FB_ITEM_TREND] = N_ ("a trend"),
    [FB_ITEM_WATCH] = N_ ("a watch list"),
    [FB_ITEM_SHEET] = N_ ("a sheet"),
    [FB_ITEM_COMPOSITE] = N_ ("a composite"),
    [FB_ITEM_PANEL] = N_ ("a panel"),
    [FB_ITEM_INSTRUMENT] = N_ ("an instrument"),
    [FB_ITEM_SYMBOL] = N_ ("a symbol"),
    [FB_ITEM_ALARM] = N_ ("an alarm"),
    [FB_ITEM_LINK] = N_ ("a link"),
    [FB_ITEM_MAP] = N_ ("a map"),
    [FB_ITEM_MALFUNCTION] = N_ ("a malfunction"),
    [FB_ITEM_EFFECT] = N_ ("an effect"),
    [FB_ITEM_LESSON] = N_ ("a lesson"),
    [FB_ITEM_EVENT] = N_ ("an event"),
    [FB_ITEM_ENDING] = N_ ("an ending"),
    [FB_ITEM_OBJECTIVE] = N_ ("an objective"),
    [FB_ITEM_ANSWER] = N_ ("an answer"),
  };

  return _ (kinds[kind]);
}

void
fb_merge_report_new (FbMerge *self, const FbClaim *claim)
{
  const FbItem *item = claim->item;

  /* Translators: what comes, such as "a sheet" or the name of an algorithm, and from which file */
  fb_proposal_add (self->proposal, FB_FINDING_NEW, claim->side->place, item->name, _ ("%s, from %s"),
                   item->kind == FB_ITEM_MODULE ? item->module.shape->algorithm->name
                                                : describe_kind (item->kind),
                   claim->side->title);
}

FbClaim *
fb_merge_contest (FbMerge *self, FbClaim *earlier, FbClaim *later, const char *text)
{
  guint place = later->side->place;
  const char *name = later->item->name;

  for (guint i = 0; self->choices != NULL && i < self->choices->len; i++)
    {
      const FbChoice *choice = &g_array_index (self->choices, FbChoice, i);
      FbClaim *winner = choice->remedy == FB_REMEDY_TAKE ? later : earlier;

      if (choice->place != place || choice->remedy == FB_REMEDY_RENAME || !fb_same_name (choice->name, name))
        continue;
      fb_proposal_add (self->proposal, FB_FINDING_SETTLED, place, name, _ ("%s That of %s is used."), text,
                       winner->side->title);
      return winner;
    }

  fb_proposal_add (self->proposal, FB_FINDING_REFUSAL, place, name, "%s", text)->remedies =
      FB_REMEDY_RENAME | FB_REMEDY_KEEP | FB_REMEDY_TAKE;
  return earlier;
}

/* ---- Making the parts fit ---- */

static void
rename_as_chosen (FbMerge *self, const FbSide *part, const FbChoice *choice)
{
  const char *words[] = { choice->name, choice->new_name };
  FbCommand command = { .verb = FB_VERB_RENAME, .n_args = 2, .args = words };
  g_autoptr (GError) error = NULL;
  int line;
  g_autoptr (FbEdit) edit = fb_apply (part->model, &command, 1, NULL, &line, &error);

  if (edit == NULL)
    {
      fb_proposal_add (self->proposal, FB_FINDING_WARNING, part->place, choice->name, "%s", error->message);
      return;
    }
  fb_edit_keep (edit);
  if (!fb_same_name (choice->name, choice->new_name))
    fb_proposal_add (self->proposal, FB_FINDING_SETTLED, part->place, choice->name,
                     _ ("That of %s comes as %s."), part->title, choice->new_name);
}

/* No other side has a wire to these, so another name will do. */
static gboolean
takes_any_name (const FbItem *item)
{
  return item->scope == FB_SCOPE_PLANT &&
         (item->kind == FB_ITEM_NOTE || item->kind == FB_ITEM_INSTRUMENT || item->kind == FB_ITEM_MAP ||
          fb_item_is_training_detail (item) || fb_item_is_list (item) || fb_item_is_automatic_node (item));
}

/* Of two that take any name, the earlier keeps it. */
static gboolean
is_taken (const FbMerge *self, const FbSide *part, const char *name)
{
  for (guint i = 0; i < self->n_sides; i++)
    {
      const FbItem *holder = fb_model_find (self->sides[i].model, name);

      if (holder != NULL &&
          (part == NULL || i < part->place || (i > part->place && !takes_any_name (holder))))
        return TRUE;
    }
  return FALSE;
}

char *
fb_merge_make_name (const FbMerge *self, const char *base)
{
  char *name = g_strdup (base);

  while (is_taken (self, NULL, name))
    {
      g_autofree char *taken = name;

      name = fb_name_count_up (taken);
    }
  return name;
}

static char *
dup_stem (const char *name)
{
  gsize length = strlen (name);

  while (length > 0 && g_ascii_isdigit (name[length - 1]))
    length--;
  return g_strndup (name, length);
}

static char *
redirect_name (const char *tag, gpointer data)
{
  const char *const *names = data;
  g_autofree char *name = g_strndup (tag, strcspn (tag, "."));

  return fb_same_name (name, names[0]) ? g_strconcat (names[1], strchr (tag, '.'), NULL) : NULL;
}

static void
redirect_mentions (FbEdit *edit, const FbItem *named, const char *name)
{
  const FbModel *model = fb_edit_get_model (edit);
  const char *names[] = { named->name, name };

  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    for (int i = 0; i < item->n_properties; i++)
      {
        g_autofree char *value =
            fb_property_respell (item, &item->properties[i], redirect_name, (gpointer) names);

        if (value != NULL)
          fb_item_set_property (fb_edit_touch (edit, item->id), item->properties[i].key, value);
      }
}

/* Whether an earlier side has @node too, on one of the same ends, as when a part is merged again. */
static gboolean
is_known_node (const FbMerge *self, const FbSide *part, const FbItem *node)
{
  g_autoptr (GArray) ends =
      fb_item_is_node (node) ? fb_model_list_ends (part->model, fb_node_get_joint (node)) : NULL;

  for (guint i = 0; ends != NULL && i < ends->len; i++)
    for (const FbSide *side = self->sides; side < part; side++)
      {
        g_autofree char *tag = fb_model_dup_tag (part->model, g_array_index (ends, FbRef, i));
        const FbItem *namesake = fb_model_find (side->model, node->name);
        FbRef nozzle;

        if (namesake != NULL && fb_item_is_automatic_node (namesake) &&
            fb_model_resolve (side->model, tag, &nozzle, NULL) && nozzle.id == namesake->id)
          return TRUE;
      }
  return FALSE;
}

static void
fit_part (FbMerge *self, const FbSide *part)
{
  g_autoptr (FbEdit) edit = fb_edit_begin (part->model);

  /* Counting goes on from the last name made, so that thousands of notes do not each count past all others.
   */
  g_autoptr (GHashTable) last_names = fb_name_table_new (g_free, g_free);

  for (const FbItem *item = NULL; (item = fb_model_next (part->model, item));)
    if (takes_any_name (item) && is_taken (self, part, item->name) && !is_known_node (self, part, item))
      {
        char *stem = dup_stem (item->name);
        const char *last = g_hash_table_lookup (last_names, stem);
        char *name = fb_merge_make_name (self, last != NULL ? last : item->name);

        if (item->kind == FB_ITEM_TREND || item->kind == FB_ITEM_MODULE)
          redirect_mentions (edit, item, name);
        fb_edit_rename (edit, item->id, name, NULL);
        g_hash_table_insert (last_names, stem, name);
      }
  fb_merge_lay_out (self, part, edit);
  fb_edit_keep (edit);
}

/* A row with no type takes the one that another side gives its tag. */
static void
fit_tag_list (FbMerge *self, const FbSide *side, const FbMergePart *part)
{
  g_autoptr (FbEdit) edit = NULL;

  if (part->reading == NULL)
    return;
  for (guint i = 0; i < part->reading->findings->len; i++)
    {
      const FbFinding *finding = g_ptr_array_index (part->reading->findings, i);

      if (finding->kind == FB_FINDING_WARNING)
        fb_proposal_add (self->proposal, finding->kind, side->place, finding->name, "%s", finding->text);
    }

  edit = fb_edit_begin (side->model);
  for (guint i = 0; i < part->untyped->len; i++)
    for (const FbSide *other = self->sides; other < self->sides + self->n_sides; other++)
      {
        const FbItem *own = fb_model_find (side->model, g_ptr_array_index (part->untyped, i));
        const FbItem *typed = own != NULL ? fb_model_find (other->model, own->name) : NULL;

        if (typed != NULL && typed->kind == FB_ITEM_VARIABLE && own->variable.type == FB_REAL &&
            !fb_side_is_stand_in (other, typed))
          fb_edit_touch (edit, own->id)->variable.type = typed->variable.type;
      }
  fb_edit_keep (edit);
}

/* ---- Settings ---- */

static gboolean
has_modules (const FbSide *side)
{
  for (const FbItem *item = NULL; (item = fb_model_next (side->model, item));)
    if (item->kind == FB_ITEM_MODULE && item->scope == FB_SCOPE_PLANT)
      return TRUE;
  return FALSE;
}

static GStrv
spell_settings (const FbSide *side)
{
  const FbSettings *settings = fb_model_get_settings (side->model);
  g_autofree char *words = g_strdup_printf (
      "order=%s rounds=%d seed=%u", settings->listed ? "listed" : "flow", settings->rounds, settings->seed);

  return g_strsplit (words, " ", -1);
}

/* Those of the first side with modules hold for all. */
static void
merge_settings (FbMerge *self)
{
  g_auto (GStrv) held = spell_settings (self->sides);
  const FbSide *holder = has_modules (self->sides) ? self->sides : NULL;

  for (const FbSide *part = self->sides + 1; part < self->sides + self->n_sides; part++)
    {
      g_auto (GStrv) words = has_modules (part) ? spell_settings (part) : NULL;

      for (int i = 0; words != NULL && words[i] != NULL && held[i] != NULL; i++)
        if (g_str_equal (words[i], held[i]))
          continue;
        else if (holder != NULL)
          fb_proposal_add (
              self->proposal, FB_FINDING_WARNING, part->place, "",
              _ ("%s was built with %s, and will run with %s as %s does. Its results may differ."),
              part->title, words[i], held[i], holder->title);
        else
          {
            g_string_append_printf (self->changes, "option %s\n", words[i]);
            fb_proposal_add (self->proposal, FB_FINDING_WARNING, part->place, "",
                             _ ("%s has no modules yet, so it takes %s from %s."), self->sides->title,
                             words[i], part->title);
          }
      if (words != NULL && holder == NULL)
        {
          gint64 step_us = fb_model_get_settings (part->model)->step_us;

          if (step_us != fb_model_get_settings (self->sides->model)->step_us)
            {
              fb_append_duration (g_string_append (self->changes, "option"), "step", step_us);
              g_string_append_c (self->changes, '\n');
            }
          holder = part;
          g_strfreev (held);
          held = g_steal_pointer (&words);
        }
    }
}

/* ---- Claims ---- */

static void
claim_free (gpointer data)
{
  for (FbClaim *claim = data, *next; claim != NULL; claim = next)
    {
      next = claim->next;
      g_free (claim);
    }
}

FbClaim *
fb_merge_find_claim (const FbMerge *self, const FbSide *side, const FbItem *item)
{
  FbClaim *claim = g_hash_table_lookup (self->claims, item->name);

  while (claim != NULL && claim->side != side)
    claim = claim->next;
  return claim;
}

/* Adds to @firsts the claims that are the first to their names. */
static void
claim_names (FbMerge *self, const FbSide *side, GPtrArray *firsts)
{
  for (const FbItem *item = NULL; (item = fb_model_next (side->model, item));)
    {
      FbClaim *last = g_hash_table_lookup (self->claims, item->name);
      FbClaim claim = { side, item };

      if (item->scope != FB_SCOPE_PLANT || fb_side_is_stand_in (side, item))
        continue;
      if (last == NULL)
        {
          g_ptr_array_add (firsts, g_memdup2 (&claim, sizeof claim));
          g_hash_table_insert (self->claims, item->name, g_ptr_array_index (firsts, firsts->len - 1));
        }
      else if (last->item->kind != item->kind)
        fb_proposal_add (self->proposal, FB_FINDING_REFUSAL, side->place, item->name,
                         _ ("The name is that of %s in %s, and of %s in %s."),
                         describe_kind (last->item->kind), last->side->title, describe_kind (item->kind),
                         side->title)
            ->remedies = FB_REMEDY_RENAME;
      else
        {
          while (last->next != NULL)
            last = last->next;
          last->next = g_memdup2 (&claim, sizeof claim);
        }
    }
}

static void
merge_sides (FbMerge *self)
{
  g_autoptr (GPtrArray) firsts = g_ptr_array_new_with_free_func (claim_free);

  for (guint i = 0; self->choices != NULL && i < self->choices->len; i++)
    {
      const FbChoice *choice = &g_array_index (self->choices, FbChoice, i);

      if (choice->remedy == FB_REMEDY_RENAME && choice->place > 0 && choice->place < self->n_sides)
        rename_as_chosen (self, &self->sides[choice->place], choice);
    }
  for (guint i = 1; i < self->n_sides; i++)
    fit_part (self, &self->sides[i]);
  merge_settings (self);

  for (guint i = 0; i < self->n_sides; i++)
    {
      self->sides[i].tree = fb_tree_new (self->sides[i].model);
      claim_names (self, &self->sides[i], firsts);
    }
  for (int of_variables = FALSE; of_variables <= TRUE; of_variables++)
    for (guint i = 0; i < firsts->len; i++)
      {
        FbClaim *first = g_ptr_array_index (firsts, i);

        if ((first->item->kind == FB_ITEM_VARIABLE) == of_variables)
          (of_variables ? fb_merge_join_variables : fb_merge_settle_items) (self, first);
      }
  for (guint i = 1; i < self->n_sides; i++)
    {
      fb_merge_check_outside_tags (self, &self->sides[i]);
      fb_merge_declare_items (self, &self->sides[i]);
    }
}

FbProposal *
fb_merge_propose (FbModel *project, const char *title, const GPtrArray *parts, const GArray *choices)
{
  g_autofree FbSide *sides = g_new0 (FbSide, parts->len + 1);
  g_autoptr (GHashTable) claims = fb_name_table_new (NULL, NULL);
  g_autoptr (GString) changes = g_string_new (NULL);
  g_autoptr (GString) drops = g_string_new (NULL);
  g_autoptr (GString) declarations = g_string_new (NULL);
  g_autoptr (GHashTable) redrawn = g_hash_table_new (NULL, NULL);
  FbMerge self = { sides, 1, choices, claims, fb_proposal_new (), changes, drops, declarations, redrawn };

  sides[0] = (FbSide){ 0, title, project };
  for (guint i = 0; i < parts->len; i++)
    {
      const FbMergePart *part = g_ptr_array_index (parts, i);
      g_autoptr (GError) error = NULL;
      FbModel *model = fb_model_new_from_text (part->text, &error);

      if (model == NULL)
        fb_proposal_add (self.proposal, FB_FINDING_REFUSAL, i + 1, "", "%s: %s", part->title, error->message);
      sides[self.n_sides++] =
          (FbSide){ i + 1, part->title, model != NULL ? model : fb_model_new (), part->outside };
    }
  for (guint i = 0; i < parts->len; i++)
    fit_tag_list (&self, &sides[i + 1], g_ptr_array_index (parts, i));
  merge_sides (&self);
  g_string_append (g_string_append (changes, drops->str), declarations->str);
  fb_proposal_finish (self.proposal, project, changes->str, fb_merge_review, &self);

  for (guint i = 0; i < self.n_sides; i++)
    {
      fb_tree_free (sides[i].tree);
      if (i > 0)
        fb_model_free (sides[i].model);
    }
  return self.proposal;
}
