/* Shared by the files that make up FbFaceplate. */
#pragma once

#include "canvas/fb-pens.h"
#include "canvas/fb-truths.h"
#include "ui/operate/fb-alarm-line.h"
#include "ui/operate/fb-faceplate.h"
#include "ui/operate/fb-parts.h"
#include "ui/operate/fb-value-entry.h"

#define FB_FACEPLATE_ALARMS 3

struct _FbFaceplate
{
  GtkBox parent_instance;

  GtkWidget *handle, *title, *desc, *state, *body, *bars, *refusal, *cause, *hint, *conditions;
  GtkWidget *question_box, *question, *confirm, *cancel, *acknowledge;
  FbAlarmLine *alarm_lines[FB_FACEPLATE_ALARMS];
  struct
  {
    FbValueEntry *entry;
    GtkWidget *unit, *limits;
  } gauges[FB_MAX_GAUGES];
  GtkWidget *buttons[FB_MAX_ORDERS];

  FbId id;
  FbEquipment equipment; /* its kind never changes */
  FbWatch *watch;
  FbPens *pens;
  FbTruths *truths; /* NULL for a trainee */
  GtkWidget *truth;
  GArray *alarms; /* of FbId */
  char *ack;      /* the command for the alarms that are shown, or NULL */
  gboolean critical;
  gboolean is_barred;
  FbRef held; /* the variable of a button that is down */

  /* What waits for confirmation: an order, or the entry of a gauge; and a held order that has had it. */
  const FbOrder *asked, *armed;
  const FbGauge *asked_gauge;
  double asked_value;
  guint expiry;
};

/* Each part is added to the body once, and shown after each change. */

void fb_faceplate_add_gauges (FbFaceplate *self);
void fb_faceplate_show_gauges (FbFaceplate *self);

void fb_faceplate_add_trend (FbFaceplate *self);
void fb_faceplate_choose_pens (FbFaceplate *self);

void fb_faceplate_add_orders (FbFaceplate *self);
void fb_faceplate_show_orders (FbFaceplate *self);

/* Sends an entry that is within its limits, or refuses it. */
void fb_faceplate_enter (FbFaceplate *self, const FbGauge *gauge, double value, gboolean confirmed);

/* Shows @question, and a button @verb. The caller then notes what is asked. */
void fb_faceplate_ask (FbFaceplate *self, const char *question, const char *verb);

/* Lets go of a button that is down. */
void fb_faceplate_lift (FbFaceplate *self);

/* Returns FALSE if nothing was being asked. */
gboolean fb_faceplate_cancel (FbFaceplate *self);
