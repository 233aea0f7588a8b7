// Keeps a map that follows its neighbour from pulling the neighbour back.
// ipyleaflet glides to each centre that it is given, and reports it as a new move on arriving.
// By then the student may have moved on, so here the follower jumps, and the student's hand wins.
const LeafletMap = (window.ipyL ?? window.L).Map;
if (!LeafletMap.prototype.panToAlone) {
  LeafletMap.include({
    panToAlone: LeafletMap.prototype.panTo,
    panTo(centre, options) {
      if (!this.getContainer().closest('.q-facing')) return this.panToAlone(centre, options);
      const steered = this.dragging.moving() || this.getPane('mapPane').matches('.leaflet-pan-anim');
      return steered ? this : this.panToAlone(centre, {animate: false});
    },
  });
}
