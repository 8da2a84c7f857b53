#include "ui/exchange/fb-import.h"

#include "engine/commands/fb-print.h"
#include "engine/exchange/fb-csv.h"
#include "engine/exchange/fb-map-list.h"
#include "engine/exchange/fb-tag-list.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  FbImport request;
  char *model_text;
  char *title;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  g_ptr_array_unref (job->request.files);
  g_array_unref (job->request.choices);
  g_free (job->model_text);
  g_free (job->title);
  g_free (job);
}

void
fb_import_choose (FbImport *self, guint place, const char *name, FbRemedy remedy, const char *new_name)
{
  for (guint i = self->choices->len; i-- > 0;)
    {
      const FbChoice *old = &g_array_index (self->choices, FbChoice, i);

      if (old->place == place && fb_same_name (old->name, name))
        g_array_remove_index (self->choices, i);
    }
  if (remedy != FB_REMEDY_NONE)
    g_array_append_vals (self->choices, &(FbChoice){ place, g_strdup (name), remedy, g_strdup (new_name) },
                         1);
}

static FbProposal *
propose_tags (const Job *job, FbModel *model, GCancellable *cancellable, GError **error)
{
  g_autoptr (FbTagList) list =
      fb_tag_list_load (g_ptr_array_index (job->request.files, 0), job->request.encoding, cancellable, error);

  return list != NULL ? fb_tag_list_propose (list, model) : NULL;
}

static FbProposal *
propose_maps (const Job *job, FbModel *model, GCancellable *cancellable, GError **error)
{
  g_autofree char *text =
      fb_csv_load (g_ptr_array_index (job->request.files, 0), job->request.encoding, cancellable, error);

  if (text != NULL && fb_model_get (model, job->request.link) == NULL)
    fb_refuse (error, _ ("The link was changed or deleted meanwhile."));
  else if (text != NULL)
    return fb_map_list_propose (text, model, job->request.link, error);
  return NULL;
}

static FbProposal *
propose_merge (const Job *job, FbModel *model, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_merge_part_free);

  for (guint i = 0; i < job->request.files->len; i++)
    {
      GFile *file = g_ptr_array_index (job->request.files, i);
      FbMergePart *part = job->request.kind == FB_IMPORT_LIBRARY ? fb_merge_part_load_library (file, error)
                                                                 : fb_merge_part_load (file, error);

      if (part == NULL)
        return NULL;
      g_ptr_array_add (parts, part);
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
    }
  return fb_merge_propose (model, job->title, parts, job->request.choices);
}

static void
work (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  GError *error = NULL;
  g_autoptr (FbModel) model = fb_model_new_from_text (job->model_text, &error);
  FbProposal *proposal = NULL;

  if (model != NULL)
    proposal = (job->request.kind == FB_IMPORT_TAGS   ? propose_tags
                : job->request.kind == FB_IMPORT_MAPS ? propose_maps
                                                      : propose_merge) (job, model, cancellable, &error);
  if (proposal != NULL)
    g_task_return_pointer (task, proposal, (GDestroyNotify) fb_proposal_free);
  else
    g_task_return_error (task, error);
}

static gpointer
ref_file (gconstpointer file, gpointer user_data)
{
  return g_object_ref ((gpointer) file);
}

void
fb_import_propose (const FbImport *self, const FbModel *model, const char *title, GCancellable *cancellable,
                   GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Job job = { { self->kind, g_ptr_array_copy (self->files, ref_file, NULL), self->encoding, fb_choices_new (),
                self->link },
              fb_print_model (model),
              g_strdup (title) };

  for (guint i = 0; i < self->choices->len; i++)
    {
      const FbChoice *choice = &g_array_index (self->choices, FbChoice, i);

      fb_import_choose (&job.request, choice->place, choice->name, choice->remedy, choice->new_name);
    }
  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), job_free);
  g_task_run_in_thread (task, work);
}

FbProposal *
fb_import_propose_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
