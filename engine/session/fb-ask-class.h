/* The questions about a class, in which each crew takes a lesson on a plant of its own. The site answers
 * them, whichever plant the asker is at. They are for instructors and engineers.
 *
 * The crews' plants are numbered from 1, in the order given. Plant 0 is the project's own. A station that is
 * moved to another plant gets `rejoined`.
 */
#pragma once

#include "engine/model/fb-alarm.h"
#include "engine/training/fb-score.h"

#define FB_MAX_CLASS_PLANTS 50
#define FB_MAX_CREW_USERS 50
#define FB_MAX_CREW_NAME_LENGTH 100
#define FB_MAX_CLASS_TEXT_BYTES 65536

/* The request is the name of a lesson, and for each crew its name and those of its users. A trainee who works
 * alone is a crew of one. No two crews share a name or a user. The answer is "()". By then every plant is
 * frozen at the start of the lesson, and the crews' stations are moved there. */
#define FB_ASK_CLASS_START "class-start"
#define FB_CLASS_START_TYPE "(sa(sas))"

/* It takes no request. Read the answer with fb_class_overview_from_variant(). It waits for no plant, so it
 * may be asked twice a second. It shows what FB_ASK_CLASS_GIVE has done as soon as that is answered. */
#define FB_ASK_CLASS "class"

/* Moves the asker's station. The request is "(u)", a plant. The answer is "()", and follows `rejoined`. */
#define FB_ASK_CLASS_LOOK "class-look"

/* Gives command text in the asker's name. The request is "(us)": a crew's plant or FB_CLASS_ALL, and the
 * text. The answer is "a(uss)": for each plant that refused it, its number, its crew and the reason. */
#define FB_ASK_CLASS_GIVE "class-give"
#define FB_CLASS_ALL 0

/* Breaks off the lessons that are under way, and moves all stations back to plant 0. It takes no request. The
 * answer is "()". By then the project has every result, under the name of its crew. */
#define FB_ASK_CLASS_END "class-end"

typedef enum
{
  FB_CLASS_NONE,
  FB_CLASS_STARTING,
  FB_CLASS_UNDER_WAY,
  FB_CLASS_ENDING,
} FbClassPhase;

/* No text in it is NULL, and all of it is the user's. */
typedef struct
{
  guint number;
  char *crew;
  char **users;   /* of the crew */
  char **present; /* the users who have a station there now, instructors too, each once */

  gboolean running;
  double speed;
  gint64 time_us;
  guint64 overruns;

  guint n_alarms;                       /* active or unacknowledged, and not muted */
  guint n_unacknowledged;               /* of those */
  guint n_by_priority[FB_LEAST_URGENT]; /* the same; the first is of priority 1 */
  int worst_priority;                   /* from 1, the most urgent; 0 with no alarm */
  char *worst_alarm;                    /* the message of the latest of that priority, or "" */

  char **malfunctions; /* in force: each one's name in the catalogue, or else its tag */

  FbScore *score; /* with no events; NULL if no lesson was started in the plant's present lineage */
} FbClassPlant;

typedef struct
{
  FbClassPhase phase;
  char *lesson;      /* its name, or "" */
  guint here;        /* the plant that the asker is at */
  GPtrArray *plants; /* of FbClassPlant, by number; empty unless the class is under way */
} FbClassOverview;

/* Returns NULL if @variant is anything else. */
FbClassOverview *fb_class_overview_from_variant (GVariant *variant);
void fb_class_overview_free (FbClassOverview *self);

/* How many of its objectives have @verdict. */
guint fb_class_plant_count_objectives (const FbClassPlant *self, FbVerdict verdict);

/* The answer has the fields of these two structures, in their order. A missing score is "()". */
#define FB_CLASS_PLANT_TYPE "(usasasbdxtuu(uuuu)isasv)"
#define FB_CLASS_TYPE "(usua" FB_CLASS_PLANT_TYPE ")"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbClassOverview, fb_class_overview_free)
