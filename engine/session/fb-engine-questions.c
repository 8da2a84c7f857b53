/* The kinds of question that the engine answers. */
#include "engine/session/fb-ask-api.h"
#include "engine/session/fb-ask-copy.h"
#include "engine/session/fb-ask-lesson.h"
#include "engine/session/fb-ask-links.h"
#include "engine/session/fb-ask-load.h"
#include "engine/session/fb-ask-timeline.h"
#include "engine/session/fb-ask-upsets.h"
#include "engine/session/fb-ask-users.h"
#include "engine/session/fb-engine-class.h"
#include "engine/session/fb-engine-links.h"
#include "engine/session/fb-engine-private.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *kind, *request_type;
  FbUserRole least; /* an answer for less than an instructor must leave out what a trainee may not know */
  GVariant *(*answer) (FbEngine *self, GVariant *request, GError **error);
} questions[] = {
  { FB_ASK_CLASS_ECHO, "()", FB_INSTRUCTOR, fb_engine_answer_class_echo },
  { FB_ASK_CLASS_FIX, "()", FB_INSTRUCTOR, fb_engine_answer_class_fix },
  { FB_ASK_CLASS_GLANCE, "(u)", FB_INSTRUCTOR, fb_engine_answer_class_glance },
  { FB_ASK_CLASS_KEEP, "(sav)", FB_INSTRUCTOR, fb_engine_answer_class_keep },
  { FB_ASK_USERS, "()", FB_INSTRUCTOR, fb_engine_answer_users },
  { FB_ASK_ADD_USER, FB_USER_TYPE, FB_ENGINEER, fb_engine_answer_add_user },
  { FB_ASK_REMOVE_USER, "(s)", FB_ENGINEER, fb_engine_answer_remove_user },
  { FB_ASK_COPY, "(b)", FB_ENGINEER, fb_engine_answer_copy },
  { FB_ASK_MODEL, "()", FB_OBSERVER, fb_engine_answer_model },
  { FB_ASK_VALUES, "(as)", FB_OBSERVER, fb_engine_answer_values },
  { FB_ASK_LOG, "(xu)", FB_OBSERVER, fb_engine_answer_log },
  { FB_ASK_ENTRIES, "(uxxi)", FB_INSTRUCTOR, fb_engine_answer_entries },
  { FB_ASK_LINEAGE, "()", FB_OBSERVER, fb_engine_answer_lineage },
  { FB_ASK_TIMELINE, "(xxx)", FB_INSTRUCTOR, fb_engine_answer_timeline },
  { FB_ASK_LESSON_DRAFT, "(s)", FB_INSTRUCTOR, fb_engine_answer_lesson_draft },
  { FB_ASK_REPORT, "(u)", FB_INSTRUCTOR, fb_engine_answer_report },
  { FB_ASK_RESULTS, "()", FB_INSTRUCTOR, fb_engine_answer_results },
  { FB_ASK_SCORE, "()", FB_OBSERVER, fb_engine_answer_score },
  { FB_ASK_LINKS, "()", FB_OBSERVER, fb_engine_answer_links },
  { FB_ASK_START_LINKS, "(u)", FB_ENGINEER, fb_engine_answer_start_links },
  { FB_ASK_STOP_LINKS, "(u)", FB_ENGINEER, fb_engine_answer_stop_links },
  { FB_ASK_LINK_CONTROL, FB_LINK_CONTROL_TYPE, FB_ENGINEER, fb_engine_answer_link_control },
  { FB_ASK_LOAD, "()", FB_INSTRUCTOR, fb_engine_answer_load },
  { FB_ASK_COSTS, "()", FB_INSTRUCTOR, fb_engine_answer_costs },
  { FB_ASK_UPSETS, "()", FB_INSTRUCTOR, fb_engine_answer_upsets },
};

GVariant *
fb_engine_ask (FbEngine *self, const char *kind, GVariant *request, GError **error)
{
  g_autoptr (GVariant) owned = g_variant_ref_sink (request != NULL ? request : g_variant_new ("()"));

  for (guint i = 0; i < G_N_ELEMENTS (questions); i++)
    if (g_str_equal (questions[i].kind, kind) &&
        g_variant_is_of_type (owned, G_VARIANT_TYPE (questions[i].request_type)))
      {
        GVariant *answer = fb_user_check_role (self->user, questions[i].least, kind, error)
                               ? questions[i].answer (self, owned, error)
                               : NULL;

        return answer != NULL ? g_variant_take_ref (answer) : NULL;
      }
  fb_refuse (error, _ ("The engine does not know the question “%s”."), kind);
  return NULL;
}
