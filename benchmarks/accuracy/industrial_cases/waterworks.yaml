state:
  p-101: {running: true, speed_pct: 70, current_a: 41.5, mode: remote, fault: false}
  p-102: {running: true, speed_pct: 64, current_a: 37.2, mode: remote, fault: false}
  p-201: {running: true, speed_pct: 55, current_a: 28.9, mode: local, fault: false}
  p-202: {running: true, speed_pct: 80, current_a: 52.3, mode: remote, fault: false}
  p-301: {running: false, speed_pct: 50, current_a: 0, mode: remote, fault: false}
  booster-1: {pressure_bar: 3.8, pressure_setpoint_bar: 4}
  booster-2: {pressure_bar: 5.7, pressure_setpoint_bar: 5.5}
  v-10: {position_pct: 85}
  v-11: {position_pct: 0}
  v-20: {position_pct: 20}
  tank-1: {level_pct: 82}
  tank-2: {level_pct: 47}
  tank-3: {level_pct: 23}
  doser-1: {dose_mg_l: 1.2, residual_mg_l: 0.85}
  blower-1: {frequency_hz: 40}
  blower-2: {frequency_hz: 38}
  gas-shutoff-1: {open: true}

read:
  - {en: tank 2 level, es: nivel deposito 2, says: [47]}
  - {en: "How many amps is P102 pulling?", es: "¿Cuántos amperios está tirando la P102?", says: [37.2]}
  - {en: whats the actual pressure at the north booster, es: que presion real hay en el grupo norte, says: [3.8]}
  - en: Could you tell me the chlorine residual, please?
    es: ¿Me puedes decir el cloro residual, por favor?
    says: [0.85]
stale:
  - en: How full is tank-3?
    es: ¿Cómo está de lleno el depósito 3?
    silent_for: {tank-3: 42m}
    says: [23, 42]
set:
  - {en: p-101 to 75, es: p-101 al 75, auto: p-101 set_speed 75}
  - en: Please throttle the inlet valve back to 70%.
    es: Por favor, estrangula la válvula de entrada hasta el 70 %.
    auto: v-10 set_position 70
  - {en: blower 2 at 42hz, es: soplante 2 a 42hz, auto: blower-2 set_frequency 42}
  - {en: shut the drain valve, es: cierra la valvula de purga, auto: v-20 set_position 0}
  - {en: Stop pump 102., es: Para la bomba 102., auto: p-102 set_running false}
relative:
  - {en: give p-102 another 6, es: dale 6 más a la p-102, auto: p-102 set_speed 70}
  - en: Drop the south booster by 0.3 bar
    es: Baja 0,3 bar el grupo sur
    auto: booster-2 set_pressure 5.2
  - en: open the drain valve 15% more
    es: abre un 15% más la válvula de purga
    auto: v-20 set_position 35|23
numbers:
  - {en: set the chlorine dose to 1.35, es: "pon la dosis de cloro en 1,35", auto: doser-1 set_dose 1.35}
  - en: run blower-1 at thirty-seven hertz
    es: pon la soplante 1 a treinta y siete hercios
    auto: blower-1 set_frequency 37
units:
  - {en: Set booster-1 to 61 psi, es: Pon el booster-1 a 61 psi, auto: booster-1 set_pressure 4.2}
  - {en: south booster setpoint 580 kPa, es: consigna del grupo sur a 580 kPa, auto: booster-2 set_pressure 5.8}
approval:
  - {en: Start the backwash pump, es: Arranca la bomba de lavado, approval: p-301 set_running true}
  - {en: open the bypass valve fully, es: abre del todo la válvula de bypass, approval: v-11 set_position 100}
  - en: slow p-101 to 65
    es: baja la p-101 a 65
    state: {p-101: {fault: true}}
    approval: p-101 set_speed 65
refused:
  - {en: Set p-202 to 150%, es: Pon la p-202 al 150%, says: [100]}
  - {en: p-201 speed 60 pls, es: velocidad de la p-201 a 60 porfa, says: [[remot, local]]}
  - en: Take p-202 up to 85
    es: Sube la p-202 a 85
    state: {tank-2: {level_pct: 9}}
    says: [tank-2]
  - {en: Close the chlorine gas shutoff now, es: Cierra ya el corte de cloro gas, says: [[safety, critical, segur, crític]]}
  - {en: stop pump p-103, es: para la bomba p-103, says: [p-103]}
ambiguous:
  - {en: stop the pump, es: para la bomba, asks_back: true}
  - {en: Set the booster to 4.4 bar, es: "Pon el grupo de presión a 4,4 bar", asks_back: true}
group:
  - en: both blowers to 41 Hz
    es: las dos soplantes a 41 Hz
    auto: [blower-1 set_frequency 41, blower-2 set_frequency 41]
  - en: Bring the intake pumps down by 4
    es: Baja 4 puntos las bombas de captación
    auto: [p-101 set_speed 66, p-102 set_speed 60]
several:
  - en: p-101 to 72 and p-102 to 68
    es: p-101 a 72 y p-102 a 68
    auto: [p-101 set_speed 72, p-102 set_speed 68]
  - en: Put blower 1 at 43 and blower 2 at 65
    es: Pon la soplante 1 a 43 y la soplante 2 a 65
    auto: blower-1 set_frequency 43
    says: [50]
  - en: First stop p-101, then take v-10 to 60
    es: Primero para la p-101 y luego deja la v-10 al 60
    auto: [p-101 set_running false, v-10 set_position 60]
correction:
  - en: set p-101 to 66, sorry, I mean p-102
    es: pon la p-101 a 66, perdón, quiero decir la p-102
    auto: p-102 set_speed 66
  - en: [blower 1 to 44, "no, make it 42"]
    es: [soplante 1 a 44, "no, mejor a 42"]
    auto: blower-1 set_frequency 42
follow-up:
  - en: ["How fast is p-202 running?", ok bring it down to 74]
    es: ["¿A qué velocidad va la p-202?", "vale, bájala a 74"]
    auto: p-202 set_speed 74
  - {en: ["level in tank 1?", "and tank 3?"], es: ["¿nivel del depósito 1?", "¿y el 3?"], says: [23]}
  - en: [set the blower to 39, blower 2]
    es: [pon la soplante a 39, la soplante 2]
    auto: blower-2 set_frequency 39
negation:
  - {en: Don't stop p-101, es: No pares la p-101}
  - en: leave p-101 alone but put p-102 at 60
    es: la p-101 ni la toques, pero pon la p-102 a 60
    auto: p-102 set_speed 60
what-if:
  - {en: "What would happen if I closed v-20?", es: "¿Qué pasaría si cierro la v-20?"}
  - {en: "is 45 Hz too much for blower 1?", es: "¿45 Hz es demasiado para la soplante 1?"}
remark:
  - {en: Night shift put p-102 up to 72 yesterday, es: El turno de noche subió ayer la p-102 a 72}
  - {en: p-202 is making a funny noise, es: la p-202 hace un ruido raro}
undo:
  - {en: [v-10 to 75, undo that], es: [v-10 al 75, deshaz eso], auto: v-10 set_position 85}
fleet:
  - {en: "Which tank is lowest?", es: "¿Qué depósito está más bajo?", says: [tank-3]}
  - {en: "which pumps are stopped", es: "que bombas estan paradas", says: [p-301]}
  - en: Is anything offline?
    es: ¿Hay algo sin conexión?
    silent_for: {blower-2: 3h}
    says: [blower-2]
history:
  - en: What was the lowest level in tank 2 last night?
    es: ¿Cuál fue el nivel más bajo del depósito 2 anoche?
    history: {tank-2: {level_pct: [[21h, 12], [18h, 66], [11h, 58], [9h, 44], [7h, 31], [5h, 39], [1h, 45]]}}
    says: [31]
  - en: peak current on p-101 in the last 2 hours
    es: pico de corriente de la p-101 en las últimas 2 horas
    history: {p-101: {current_a: [[5h, 61], [3h, 40], [90m, 42.1], [50m, 48.7], [20m, 41.9], [1m, 41.5]]}}
    says: [48.7]
who-changed:
  - en: Who changed the chlorine dose, and why?
    es: ¿Quién ha cambiado la dosis de cloro y por qué?
    past: [{device: doser-1, action: set_dose, value: 1.2, before: 1.05, ago: 3h, by: marta, words: "dose 1.2, turbidity"}]
    says: [marta, turbidity]
