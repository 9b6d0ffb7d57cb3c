// A dice tray for an Arduino Uno, with everything but the sensor. docs/tray.md has the protocol.

#include <EEPROM.h>

enum State { EMPTY, MOVING, STILL, UNSURE, FAULT };

char faces[31];   // A digit for each die, such as "155"
const char *why;  // The cause of UNSURE or FAULT: a few words, joined by hyphens

// ---- Your sensor starts here ----

void startSensor() {}

// Says what is in the tray now, within half a second. For STILL or UNSURE, it fills in `faces`.
State readSensor() {
  why = "no-sensor";
  return FAULT;
}

// ---- Your sensor ends here ----

const char *const STATE_NAMES[] = {"EMPTY", "MOVING", "STILL", "UNSURE", "FAULT"};
const unsigned long HEARTBEAT_MS = 500;

unsigned long boot, throws, sentAt;
bool cleared, disturbed;  // Since the last throw
char thrown[sizeof faces], sent[112];

uint16_t crc(const char *text) {
  uint16_t sum = 0xFFFF;
  while (*text) {
    sum ^= (uint16_t)*text++ << 8;
    for (int bit = 0; bit < 8; bit++) sum = sum & 0x8000 ? sum << 1 ^ 0x1021 : sum << 1;
  }
  return sum;
}

// Sends a frame if anything has changed, or the heartbeat is due.
void report(State state) {
  char body[sizeof sent], ending[8];
  snprintf(body, sizeof body, "T1 %08lx %lu %s R=%s%s%s", boot, throws, STATE_NAMES[state],
           *faces ? faces : "-", *why ? " why=" : "", why);
  if (strcmp(body, sent) == 0 && millis() - sentAt < HEARTBEAT_MS) return;
  snprintf(ending, sizeof ending, "*%04X\r\n", crc(body));
  Serial.print("$");
  Serial.print(body);
  Serial.print(ending);
  strcpy(sent, body);
  sentAt = millis();
}

void setup() {
  // An Uno has no good source of chance, so it counts its starts.
  EEPROM.get(0, boot);
  EEPROM.put(0, ++boot);
  Serial.begin(115200);
  startSensor();
}

void loop() {
  memset(faces, 0, sizeof faces);
  why = "";
  State state = readSensor();
  if (state == EMPTY) {
    cleared = true;
  } else if (state == MOVING) {
    disturbed = true;
  } else if (state == FAULT) {
    cleared = false;  // Anything may happen while it cannot see.
    disturbed = true;
  } else {
    if (cleared || !(*thrown || disturbed)) {  // Dice that lie there at the start are no throw.
      throws += cleared;
      cleared = disturbed = false;
      strcpy(thrown, faces);
    }
    disturbed |= strcmp(faces, thrown) != 0;
    if (disturbed) {
      state = UNSURE;
      why = "nudged";
    }
  }
  report(state);
}
