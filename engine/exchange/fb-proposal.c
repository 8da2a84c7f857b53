#include "engine/exchange/fb-proposal.h"

#include "engine/commands/fb-apply.h"

static void
finding_free (gpointer data)
{
  FbFinding *finding = data;

  g_free (finding->name);
  g_free (finding->text);
  g_free (finding);
}

FbProposal *
fb_proposal_new (void)
{
  FbProposal *self = g_new0 (FbProposal, 1);

  self->findings = g_ptr_array_new_with_free_func (finding_free);
  return self;
}

void
fb_proposal_free (FbProposal *self)
{
  g_ptr_array_unref (self->findings);
  g_free (self->commands);
  g_free (self);
}

FbFinding *
fb_proposal_add (FbProposal *self, FbFindingKind kind, guint place, const char *name, const char *format, ...)
{
  FbFinding *finding = g_new (FbFinding, 1);
  va_list arguments;

  va_start (arguments, format);
  *finding = (FbFinding){ kind, place, g_strdup (name), g_strdup_vprintf (format, arguments) };
  va_end (arguments);
  g_ptr_array_add (self->findings, finding);
  self->counts[kind]++;
  return finding;
}

static int
compare_kinds (gconstpointer a, gconstpointer b)
{
  return (int) (*(FbFinding *const *) a)->kind - (int) (*(FbFinding *const *) b)->kind;
}

static void
try_commands (FbProposal *self, FbModel *model, const char *commands, FbReviewFunc review, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  int line;
  g_autoptr (FbScript) script = fb_script_parse (commands, -1, &line, &error);
  g_autoptr (FbEdit) edit =
      script != NULL ? fb_apply (model, script->commands, script->n_commands, NULL, &line, &error) : NULL;
  const char *name = "";

  if (edit != NULL)
    {
      self->commands = g_strdup (commands);
      if (review != NULL)
        review (edit, user_data);
      return;
    }
  for (guint i = 0; script != NULL && i < script->n_commands; i++)
    if (script->commands[i].line == line && script->commands[i].n_args > 0 &&
        script->commands[i].verb != FB_VERB_DROP)
      name = script->commands[i].args[0];
  fb_proposal_add (self, FB_FINDING_REFUSAL, 0, name, "%s", error->message);
}

void
fb_proposal_finish (FbProposal *self, FbModel *model, const char *commands, FbReviewFunc review,
                    gpointer user_data)
{
  if (self->counts[FB_FINDING_REFUSAL] == 0)
    try_commands (self, model, commands, review, user_data);
  g_ptr_array_sort (self->findings, compare_kinds);
}

FbModel *
fb_model_new_from_text (const char *text, GError **error)
{
  g_autoptr (FbModel) model = fb_model_new ();
  g_autoptr (FbEdit) edit = fb_apply_text (model, text, error);

  if (edit == NULL)
    return NULL;
  fb_edit_keep (edit);
  return g_steal_pointer (&model);
}
