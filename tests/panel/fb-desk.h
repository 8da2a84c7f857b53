/* A rig with the scene of its panel P. */
#pragma once

#include "canvas/panel/fb-panel-edits.h"
#include "tests/engine/fb-rig.h"

typedef struct
{
  FbRig *rig;
  const FbModel *model;
  FbPanelScene *scene;
  GString *text; /* an edit that is being written */
} FbDesk;

static inline FbDesk
fb_desk_open (const char *script)
{
  FbDesk self = { fb_rig_new (script), .text = g_string_new (NULL) };

  self.model = fb_rig_get_model (self.rig);
  self.scene = fb_panel_scene_new (self.model, fb_model_find (self.model, "P")->id);
  return self;
}

static inline void
fb_desk_clear (FbDesk *self)
{
  fb_panel_scene_free (self->scene);
  fb_rig_free (self->rig);
  g_string_free (self->text, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FbDesk, fb_desk_clear)

static inline FbReading
fb_desk_read (gpointer data, FbRef variable)
{
  FbDesk *self = data;
  g_autofree char *tag = fb_model_dup_tag (self->model, variable);

  return (FbReading){ fb_rig_get (self->rig, tag), fb_rig_get_quality (self->rig, tag) };
}

/* Carries out `text` and then @more. Returns whether anything blinks. */
static inline gboolean
fb_desk_do (FbDesk *self, const char *more)
{
  fb_rig_do (self->rig, "%s%s", self->text->str, more);
  g_string_truncate (self->text, 0);
  fb_panel_scene_update (self->scene);
  return fb_panel_scene_feed (self->scene, fb_desk_read, self);
}

static inline FbId
fb_desk_id (FbDesk *self, const char *name)
{
  g_assert_nonnull (fb_model_find (self->model, name));
  return fb_model_find (self->model, name)->id;
}

static inline const FbPiece *
fb_desk_piece (FbDesk *self, const char *name)
{
  return fb_panel_scene_get (self->scene, fb_desk_id (self, name));
}

static inline FbInstrument *
fb_desk_part (FbDesk *self, const char *name, guint index)
{
  g_assert_cmpuint (index, <, fb_desk_piece (self, name)->parts->len);
  return fb_desk_piece (self, name)->parts->pdata[index];
}

static inline const char *
fb_desk_get (FbDesk *self, const char *name, const char *key)
{
  return fb_item_get_property (fb_model_get (self->model, fb_desk_id (self, name)), key);
}

static inline int
fb_part_index (const FbInstrument *part, const char *key)
{
  int index;

  g_assert_true (fb_instrument_type_find_property (fb_instrument_get_descriptor (part), key, &index));
  return index;
}

/* Fails unless the item has just one problem, with @word in it; or none, if @word is NULL. */
static inline void
fb_desk_assert_problem (FbDesk *self, const char *name, const char *word)
{
  g_auto (GStrv) problems = fb_panel_types_list_problems (fb_panel_scene_get_types (self->scene),
                                                          fb_model_find (self->model, name));

  if (!word || !problems[0] || !strstr (problems[0], word))
    g_assert_cmpstr (problems[0], ==, word);
  g_assert_cmpuint (g_strv_length (problems), ==, word != NULL);
}
