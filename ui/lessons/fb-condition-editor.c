#include "ui/lessons/fb-compounds.h"

#include "engine/sdk/fb-words.h"
#include "ui/fb-question.h"
#include "ui/inspector/fb-compound.h"
#include "ui/inspector/fb-editor.h"
#include "ui/lessons/fb-name-entry.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

enum
{
  IS_ON = 6,
  IS_OFF,
  N_COMPARISONS
};

static const struct
{
  const char *sign, *label;
} comparisons[N_COMPARISONS] = {
  { ">", N_ ("is above") },       { "<", N_ ("is below") },         { ">=", N_ ("is at least") },
  { "<=", N_ ("is at most") },    { "==", N_ ("equals") },          { "!=", N_ ("is not") },
  [IS_ON] = { "", N_ ("is on") }, [IS_OFF] = { "", N_ ("is off") },
};

#define FB_TYPE_CONDITION_EDITOR (fb_condition_editor_get_type ())
G_DECLARE_FINAL_TYPE (FbConditionEditor, fb_condition_editor, FB, CONDITION_EDITOR, FbCompound)

struct _FbConditionEditor
{
  FbCompound parent_instance;

  GtkWidget *tag, *comparison, *value, *unit, *expression, *is_free;
};

G_DEFINE_FINAL_TYPE (FbConditionEditor, fb_condition_editor, FB_TYPE_COMPOUND)

#define TAG "\\s*(?|'([^']+)'|(?!(?:pi|true|false)\\b)([^\\W\\d][\\w.]*))\\s*"

/* Returns the comparison, or -1 if @text is not that simple. */
static int
split (const char *text, char **tag, char **value)
{
  static const char *const patterns[] = {
    "^" TAG "$",
    "^\\s*not\\s*\\(" TAG "\\)\\s*$",
    "^" TAG "([<>]=?|[=!]=)\\s*(-?[0-9.]+(?:e[-+]?[0-9]+)?)\\s*$",
  };

  for (guint p = 0; p < G_N_ELEMENTS (patterns); p++)
    {
      g_autoptr (GRegex) regex = g_regex_new (patterns[p], G_REGEX_CASELESS, 0, NULL);
      g_autoptr (GMatchInfo) match = NULL;
      g_autofree char *sign = NULL;

      if (!g_regex_match (regex, text, 0, &match))
        continue;
      *tag = g_match_info_fetch (match, 1);
      if (p < 2)
        return IS_ON + (int) p;
      sign = g_match_info_fetch (match, 2);
      *value = g_match_info_fetch (match, 3);
      for (int c = 0; c < IS_ON; c++)
        if (g_str_equal (sign, comparisons[c].sign))
          return c;
    }
  return -1;
}

char *
fb_condition_describe (const char *condition)
{
  g_autofree char *tag = NULL, *value = NULL;
  int comparison = split (condition, &tag, &value);

  return comparison < 0 ? g_strdup (condition)
                        : g_strjoin (" ", tag, _ (comparisons[comparison].label), value, NULL);
}

static gboolean
is_free (FbConditionEditor *self)
{
  return gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (self->is_free));
}

static guint
get_comparison (FbConditionEditor *self)
{
  return gtk_drop_down_get_selected (GTK_DROP_DOWN (self->comparison));
}

static gboolean
is_tag (const char *word)
{
  char *rest;

  g_ascii_strtod (word, &rest);
  return *rest != '\0';
}

static char *
dup_simple (FbConditionEditor *self, GError **error)
{
  g_autofree char *tag = fb_question_dup_answer (GTK_EDITABLE (self->tag)), *value = NULL;
  guint comparison = get_comparison (self);

  if (!*tag)
    return g_strdup ("");
  if (strchr (tag, '\''))
    {
      fb_refuse (error, _ ("“%s” is not a tag. Type its name with no quotes."), tag);
      return NULL;
    }
  if (comparison >= IS_ON)
    return g_strdup_printf (comparison == IS_ON ? "'%s'" : "not('%s')", tag);

  value = fb_compound_dup_word (self->value, error);
  if (value && !*value)
    fb_refuse (error, _ ("Type the value to compare %s with."), tag);
  if (!value || !*value)
    return NULL;
  return g_strdup_printf (is_tag (value) ? "'%s' %s '%s'" : "'%s' %s %s", tag, comparisons[comparison].sign,
                          value);
}

static char *
dup_text (FbCompound *compound, GError **error)
{
  FbConditionEditor *self = FB_CONDITION_EDITOR (compound);

  return is_free (self) ? fb_question_dup_answer (GTK_EDITABLE (self->expression)) : dup_simple (self, error);
}

/* Returns whether @text is simple. */
static gboolean
show_simple (FbConditionEditor *self, const char *text)
{
  g_autofree char *tag = NULL, *value = NULL;
  int comparison = *text ? split (text, &tag, &value) : 0;

  if (comparison < 0)
    return FALSE;
  fb_editor_set_text (self->tag, tag ? tag : "");
  fb_compound_show_word (self->value, value);
  gtk_drop_down_set_selected (GTK_DROP_DOWN (self->comparison), (guint) comparison);
  return TRUE;
}

static void
set_text (FbCompound *compound, const char *text)
{
  FbConditionEditor *self = FB_CONDITION_EDITOR (compound);

  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->is_free), FALSE);
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->is_free), !show_simple (self, text));
  fb_editor_set_text (self->expression, text);
}

static void
arrange (FbCompound *compound)
{
  FbConditionEditor *self = FB_CONDITION_EDITOR (compound);
  gboolean has_value = !is_free (self) && get_comparison (self) < IS_ON;
  g_autofree char *expression = fb_question_dup_answer (GTK_EDITABLE (self->expression)), *tag = NULL,
                  *value = NULL;
  FbVariableInfo info;

  fb_name_entry_set_visible (self->tag, !is_free (self));
  gtk_widget_set_visible (self->comparison, !is_free (self));
  gtk_widget_set_visible (self->value, has_value);
  fb_show_remark (self->unit, has_value && fb_name_entry_describe (self->tag, &info) ? info.unit : NULL);
  gtk_widget_set_visible (self->expression, is_free (self));

  /* Going back would lose what the simple form cannot say. */
  gtk_widget_set_sensitive (self->is_free,
                            !is_free (self) || !*expression || split (expression, &tag, &value) >= 0);
}

/* The form that comes up takes over what the other said. */
static void
on_form_toggled (FbConditionEditor *self)
{
  g_autofree char *text =
      is_free (self) ? dup_simple (self, NULL) : fb_question_dup_answer (GTK_EDITABLE (self->expression));

  if (is_free (self))
    fb_editor_set_text (self->expression, text ? text : "");
  else
    show_simple (self, text);
}

static void
fb_condition_editor_class_init (FbConditionEditorClass *klass)
{
  FB_COMPOUND_CLASS (klass)->dup_text = dup_text;
  FB_COMPOUND_CLASS (klass)->set_text = set_text;
  FB_COMPOUND_CLASS (klass)->arrange = arrange;
}

static void
fb_condition_editor_init (FbConditionEditor *self)
{
}

GtkWidget *
fb_condition_editor_new (FbSession *session)
{
  FbConditionEditor *self = g_object_new (FB_TYPE_CONDITION_EDITOR, NULL);
  FbCompound *compound = FB_COMPOUND (self);
  GtkWidget *box = GTK_WIDGET (self);
  const char *labels[N_COMPARISONS + 1] = { NULL };

  for (int c = 0; c < N_COMPARISONS; c++)
    labels[c] = _ (comparisons[c].label);
  self->tag =
      fb_compound_add (compound, NULL, fb_add_name_entry (box, session, FB_NAMES_TAGS), "tag", _ ("Tag"));
  self->comparison = fb_compound_add (compound, box, gtk_drop_down_new_from_strings (labels), "comparison",
                                      _ ("Comparison"));
  self->value = fb_compound_add_entry (compound, box, "value", _ ("Value"), 7);
  self->unit = fb_add_label (box, NULL, "dim-label");
  self->expression = fb_compound_add_entry (compound, box, "expression", _ ("Expression"), 10);
  g_object_set (self->expression, "hexpand", TRUE, "placeholder-text", "'LT-101' > 1.8 && not('P1.run')",
                NULL);

  self->is_free = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", "ƒ(x)", "has-frame", FALSE, "tooltip-text",
                                _ ("Write an Expression"), NULL);
  g_signal_connect_swapped (self->is_free, "toggled", G_CALLBACK (on_form_toggled), self);
  fb_compound_add (compound, box, self->is_free, "free", _ ("Write an Expression"));
  arrange (compound);
  return box;
}
