/* An attempt at a lesson: its time, its score, and how each objective stands. */
#pragma once

#include "engine/training/fb-score.h"

#include <gtk/gtk.h>

typedef enum
{
  FB_SCORE_FULL,

  /* A trainee is given no reason for what is pending, since that may tell what is to come. */
  FB_SCORE_TRAINEE,
  FB_SCORE_HINTED, /* the same, with hints for the asking */
} FbScoreDetail;

GtkWidget *fb_score_view_new (void);

/* Puts @controls above the objectives, where they are in view however many of those there are. */
void fb_score_view_add_controls (GtkWidget *view, GtkWidget *controls);

/* It keeps its rows while the attempt is the same, and so may be called for every new score. */
void fb_score_view_show (GtkWidget *view, const FbScore *score, FbScoreDetail detail);

/* Such as "Passed, 85 %". Returns: (transfer full). */
char *fb_score_dup_verdict (const FbScore *score);

/* Such as "1:05 of 5:00". Returns: (transfer full). */
char *fb_score_dup_clock (const FbScore *score);

/* Appends an icon to @box, which fb_verdict_icon_show() changes. */
GtkWidget *fb_add_verdict_icon (GtkWidget *box);
void fb_verdict_icon_show (GtkWidget *icon, FbVerdict verdict);
