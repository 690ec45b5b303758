// none: no pool; a new object for each spawn, left to the collector
//
// poolbench: order=0
export default class Pool {
    /** @param {() => object} create */
    constructor(create) {
        this.create = create;
    }

    prewarm() {}

    /** @returns {object} */
    acquire() {
        return this.create();
    }

    release() {}

    trim() {}
}
