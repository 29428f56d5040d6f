// The television's sounds, made of sine waves and noise.

const REST_AFTER_MS = 12_000;
/** A church bell's partials: each is a multiple of its note, with a loudness and a length in seconds. */
const BELL = [
  { pitch: 0.5, level: 0.2, seconds: 5 },
  { pitch: 1, level: 0.22, seconds: 3.5 },
  { pitch: 1.19, level: 0.14, seconds: 2.6 },
  { pitch: 1.5, level: 0.05, seconds: 1.8 },
  { pitch: 2, level: 0.16, seconds: 1.6 },
  { pitch: 3.01, level: 0.05, seconds: 0.7 },
  { pitch: 4.17, level: 0.03, seconds: 0.3 },
];
/** A howl's note in hertz, at even steps. */
const HOWL = [230, 360, 470, 520, 535, 540, 530, 535, 515, 490, 440, 360, 290];
/** When a die strikes the table, in seconds. */
const BOUNCES = [0, 0.16, 0.29, 0.39, 0.46, 0.52, 0.56];
const DAWN_CHORD = [196, 293.7, 392, 493.9, 587.3];

interface Swell {
  /** In seconds from now. */
  after?: number;
  rise: number;
  seconds: number;
  level: number;
}

export class Sounds {
  private readonly audio = new AudioContext();
  private readonly valley = this.echo();
  private rest = 0;

  /** Far things ring round the hills. */
  private echo() {
    const input = new GainNode(this.audio);
    const delay = new DelayNode(this.audio, { delayTime: 0.31 });
    const dull = new BiquadFilterNode(this.audio, { frequency: 1100 });
    const fade = new GainNode(this.audio, { gain: 0.3 });
    input.connect(this.audio.destination);
    input.connect(delay).connect(dull).connect(fade).connect(input);
    return input;
  }

  /** Plays a source, through what it is connected to, rising and then dying away. */
  private swell(source: AudioScheduledSourceNode, shape: Swell, into: AudioNode = this.valley) {
    const start = this.audio.currentTime + (shape.after ?? 0);
    const loudness = new GainNode(this.audio, { gain: 0 });
    loudness.gain.setValueAtTime(0, start);
    loudness.gain.linearRampToValueAtTime(shape.level, start + shape.rise);
    loudness.gain.exponentialRampToValueAtTime(shape.level / 300, start + shape.seconds);
    source.connect(loudness).connect(into);
    source.start(start);
    source.stop(start + shape.seconds);
    this.wake();
  }

  /** A context that is left running keeps the processor busy. */
  private wake() {
    this.audio.resume();
    clearTimeout(this.rest);
    this.rest = setTimeout(() => this.audio.suspend(), REST_AFTER_MS);
  }

  /** A note, or a slide through several. */
  private tone(hertz: number[], shape: Swell, type: OscillatorType = "sine") {
    const tone = new OscillatorNode(this.audio, { type, frequency: hertz[0] });
    const start = this.audio.currentTime + (shape.after ?? 0);
    if (hertz.length > 1) tone.frequency.setValueCurveAtTime(hertz, start, shape.seconds * 0.75);
    this.swell(tone, shape);
  }

  bell() {
    for (const { pitch, level, seconds } of BELL) {
      this.tone([262 * pitch], { rise: 0.005, level: level * 0.8, seconds });
    }
  }

  howl() {
    for (const [overtone, level] of [0.2, 0.07, 0.02].entries()) {
      const slide = HOWL.map((hertz) => hertz * (overtone + 1));
      this.tone(slide, { rise: 1.5, seconds: 4.6, level });
    }
  }

  dice() {
    const noise = this.audio.createBuffer(1, this.audio.sampleRate / 10, this.audio.sampleRate);
    noise.copyToChannel(
      Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1),
      0,
    );
    for (const after of BOUNCES) {
      const wood = new BiquadFilterNode(this.audio, { type: "bandpass", Q: 4 });
      wood.frequency.value = 1300 + 1400 * Math.random();
      wood.connect(this.audio.destination);
      const knock = new AudioBufferSourceNode(this.audio, { buffer: noise });
      this.swell(knock, { after, rise: 0.001, seconds: 0.07, level: 2.2 - 3 * after }, wood);
    }
  }

  /** A bell, backward. */
  rewind() {
    for (const { pitch, level } of BELL) {
      this.tone([180 * pitch, 262 * pitch], { rise: 3.6, seconds: 4.2, level: level * 0.5 });
    }
  }

  dawn() {
    for (const [note, hertz] of DAWN_CHORD.entries()) {
      this.tone([hertz], { after: note * 0.45, rise: 1.6, seconds: 8, level: 0.09 }, "triangle");
    }
    for (const after of [2.4, 2.6, 2.8, 4.1, 4.3, 5.6, 5.75, 5.9]) {
      this.tone([2700, 3900, 3100], { after, rise: 0.03, seconds: 0.16, level: 0.04 });
    }
  }

  close() {
    clearTimeout(this.rest);
    this.audio.close();
  }
}
