//go:build !js

package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/course"
	"example.com/headstart/internal/launch"
	"example.com/headstart/internal/say"
	"example.com/headstart/net/host"
	"example.com/headstart/net/nearby"
	"example.com/headstart/net/share"
	"example.com/headstart/net/webpage"
	"example.com/headstart/render"
	"example.com/headstart/web"
)

func (st starter) Share(ctx context.Context, login render.Login, m render.Match) (*render.Session, error) {
	var address cli.ListenAddress
	if err := address.Set(login.Address); err != nil {
		return nil, say.Error("hosting.cannot_listen", login.Address, err)
	}
	// No room can be watched until its owner allows that.
	options := online.HostOptions{
		Options: host.Options{Address: address.String(), Spectators: true},
		Setup:   m.Setup, Bots: m.Bots, Maps: st.maps(),
	}
	teacher := &course.Teacher{Folder: st.lessons, Logger: slog.Default()}
	if err := teacher.Serve(&options.Options); err != nil {
		return nil, err
	}
	unrecorded := st.record(&options)
	page := webpage.Options{Dir: st.page, Files: web.Built(), Build: web.Build}
	sharing := share.Options{Page: page, Announce: true, Name: login.Name, Logger: slog.Default()}
	s, reach, err := st.launcher.Share(ctx, options, sharing, launch.Login{Name: login.Name, Password: login.Password})
	if errors.Is(err, webpage.ErrNoPage) {
		return nil, fmt.Errorf("--web: %w, with `scripts/build-web %s`", err, st.page)
	} else if err != nil {
		return nil, err
	}
	session := forWindow(s)
	session.Local, session.Recorded, session.Unrecorded = localHost{s.Host.Host}, options.Record != "", unrecorded
	for _, at := range share.Addresses(s.Host.Addr()) {
		session.Invitations = append(session.Invitations, s.Host.JoinString(at))
	}
	own := hosting{reach: reach}
	if page.Dir == "" && page.Files == nil {
		own.unbuilt = web.Build
	}
	session.Hosting, session.Lead = own, teacher.Lead
	return session, nil
}

// hosting is the [render.Hosting].
type hosting struct {
	reach   *share.Reach
	unbuilt string
}

func (h hosting) AskRouter(on bool) { h.reach.MapPort(on) }

func (h hosting) Reach() render.Reach {
	s := h.reach.Status()
	return render.Reach{
		Page: s.Local.Page, Unbuilt: h.unbuilt, Unlisted: s.Unlisted,
		Asked: s.Router != share.NotAsked, PublicPage: s.Public.Page, PublicJoin: s.Public.Join, Refusal: s.Refusal,
	}
}

// neighbours is the [render.Neighbours].
type neighbours struct{ *nearby.Browser }

func browse() (render.Neighbours, error) {
	browser, err := nearby.Browse(online.Game())
	return neighbours{browser}, err
}

// List leaves out each host's key. In a join string it would replace the one in known_hosts, on anyone's word.
func (n neighbours) List() (list []render.Neighbour, err error) {
	for _, h := range n.Hosts() {
		list = append(list, render.Neighbour{Name: h.Name, Address: h.Address, Locked: h.Locked, Compatible: h.Compatible})
	}
	return list, n.Err()
}
