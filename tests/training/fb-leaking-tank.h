/* A tank whose level is 1 + the integral of IN − LEAK, in steps of 1 s, and a lesson on it. */
#pragma once

#define PLANT                                                                                                \
  "option step=1s\nvar IN flags=operator\nvar LEAK\nvar LT-1 unit=m\n"                                       \
  "var A type=bool flags=operator\nvar B type=bool flags=operator\n"                                         \
  "module NET Subtract a=IN b=LEAK\nmodule TANK Integrator in=NET.out initial=1 out=LT-1\n"                  \
  "alarm LAL LT-1 kind=low limit=0.7\n"                                                                      \
  "malfunction Hole\neffect Hole-1 malfunction=Hole tag=LEAK value=0.125\n"

/* The leak is 1/16 a second from 10 s. So the level is 0.75 at 14 s, and 0.6875 at 15 s, when the alarm
 * comes. The answer makes up for it from 18 s, at 0.5, and is back at 1 by 26 s. */
#define LESSON                                                                                               \
  PLANT "lesson L desc=\"A <leak>\" limit=1min pass=60\n"                                                    \
        "event E lesson=L at=10s do=\"inject Hole severity=50\"\n"                                           \
        "ending Dry lesson=L when=\"'LT-1' <= 0\" fails=true desc=Dry\n"                                     \
        "objective Keep lesson=L kind=keep tag=LT-1 low=0.75 grace=7s weight=3\n"                            \
        "objective Ack lesson=L kind=respond alarm=LAL within=3s hint=Look weight=2\n"                       \
        "objective Back lesson=L when=\"'LT-1' >= 1 && 'LT-1' < 2\" from=20s by=40s hold=4s weight=4\n"      \
        "objective Safe lesson=L kind=never when=\"TANK.out > 1.5\" critical=true\n"                         \
        "answer A1 lesson=L when=\"LAL > 0\" delay=2s do=\"ack LAL\"\n"                                      \
        "answer A2 lesson=L at=18s do=\"write IN 0.125\"\n"                                                  \
        "answer A3 lesson=L at=26s do=\"write IN 0.0625\"\n"

#define BY_HAND "advance 18s\nack\nwrite IN 0.125\nadvance 8s\nwrite IN 0.0625\nadvance 1h"
