// As much of an Arduino as the sketch uses, for a PC. Each line of input is what the sensor sees for 100 ms.

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

unsigned long now;
unsigned long millis() { return now; }

struct {
  void begin(long baud) { fprintf(stderr, "%ld", baud); }
  void print(const char *text) { fputs(text, stdout); }
} Serial;

struct {
  void get(int, unsigned long &value) {
    FILE *file = fopen("eeprom", "rb");
    if (!file || !fread(&value, sizeof value, 1, file)) value = 0xFFFFFFFF;
  }
  void put(int, unsigned long value) { fwrite(&value, sizeof value, 1, fopen("eeprom", "wb")); }
} EEPROM;

void setup(), loop();

int main() {
  for (setup();; now += 100) loop();
}
