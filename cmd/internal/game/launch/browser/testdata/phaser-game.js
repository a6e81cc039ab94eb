// A correct Phaser game, with nothing in a global. It loads in two scenes, as most do.
let coin;

class Boot extends Phaser.Scene {
  preload() {
    this.load.text("page", "index.html");
  }
  create() {
    this.scene.start("play");
  }
}

class Play extends Phaser.Scene {
  constructor() {
    super("play");
  }
  create() {
    this.player = this.physics.add.image(20, 280, "__DEFAULT").setCollideWorldBounds(true);
    coin = this.physics.add.image(0, 40, "__DEFAULT").setVelocityX(100);
    coin.body.allowGravity = false;
    this.frames = 0;
    this.keys = this.input.keyboard.createCursorKeys();
    this.input.on("pointerdown", ({ x }) => (this.clickedAt = x));
  }
  update() {
    this.frames++;
    this.player.setVelocityX(this.keys.right.isDown ? 100 : 0);
    if (this.keys.space.isDown && this.player.body.blocked.down) this.player.setVelocityY(-400);
    coin.angle = coin.x;
  }
}

const game = new Phaser.Game({
  type: Phaser.CANVAS,
  width: 400,
  height: 300,
  banner: false,
  physics: { default: "arcade", arcade: { gravity: { y: 900 } } },
  scene: [Boot, Play],
});
if (location.pathname.includes("probed")) window.stepscope?.phaser(game);
