// Package planner plans motion through a MAGMA planner server.
package planner

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"strings"
	"time"

	"github.com/scenarios/scenarios/sim"
)

// Timeout is how long a server usually has for each request.
const Timeout = 10 * time.Second

// maxReply has room for about 25,000 rows, which is 20 minutes of motion.
const maxReply = 4 << 20

// Client speaks to one server.
type Client struct {
	Address string
	Timeout time.Duration // for each request
}

type initOptions struct {
	Robot             string  `json:"robot"`
	VelocityLimit     float64 `json:"joint_vel_limit"`
	AccelerationLimit float64 `json:"joint_acc_limit"`
}

type initRequest struct {
	Options    initOptions `json:"options"`
	LinkNames  []string    `json:"link_names"`
	JointNames []string    `json:"joint_names"`
	BasePose   pose        `json:"base_pose"`
	Period     float64     `json:"control_timesteps"`
}

type planRequest struct {
	Pose     pose       `json:"pose"`
	Joints   sim.Joints `json:"robot_qpos"`
	BasePose pose       `json:"base_pose"`
	Robot    string     `json:"robot_name"`
	Index    int        `json:"waypoint_index"`
	Attempt  int        `json:"planner_attempt"`
}

type planReply struct {
	Status   string      `json:"status"`
	Position [][]float64 `json:"position"`
}

// pose is x, y, z and a quaternion as w, x, y, z.
type pose [7]float64

func upright(p sim.Pose) pose {
	s, c := math.Sincos(p.Yaw / 2)
	return pose{p.Pos[0], p.Pos[1], p.Pos[2], c, 0, 0, s}
}

// downward is upright after half a turn about x, as the gripper hangs.
func downward(p sim.Pose) pose {
	s, c := math.Sincos(p.Yaw / 2)
	return pose{p.Pos[0], p.Pos[1], p.Pos[2], 0, c, s, 0}
}

// Init has the server load the Panda. It comes before any Plan.
func (c Client) Init(ctx context.Context) error {
	request := initRequest{
		Options: initOptions{"panda_v2", 0.9, 0.9},
		LinkNames: strings.Fields(`panda_link0 panda_link1 panda_link2 panda_link3 panda_link4 panda_link5 panda_link6 panda_link7 panda_link8
			panda_hand panda_hand_tcp panda_leftfinger panda_rightfinger panda_leftfinger_pad panda_rightfinger_pad`),
		JointNames: strings.Fields(`panda_joint1 panda_joint2 panda_joint3 panda_joint4 panda_joint5 panda_joint6 panda_joint7
			panda_finger_joint1 panda_finger_joint2`),
		Period: sim.Tick,
	}
	reply, err := post[string](ctx, c, "/init", request)
	if err == nil && reply != "OK" {
		return fmt.Errorf("/init answered %.80q, not OK", reply)
	}
	return err
}

// Plan returns the rows that lead to a waypoint. The simulator checks them against the arm's limits.
func (c Client) Plan(ctx context.Context, w sim.Waypoint) ([]sim.Joints, error) {
	reply, err := post[planReply](ctx, c, "/plan", planRequest{Pose: downward(w.Target), Joints: w.Joints, BasePose: upright(w.Base), Robot: w.Robot, Index: w.Index})
	switch {
	case err != nil:
		return nil, err
	case reply.Status == "Failure":
		return nil, fmt.Errorf("the server found no path to waypoint %d", w.Index)
	case reply.Status != "Success":
		return nil, fmt.Errorf("/plan answered with the status %.80q, not Success or Failure", reply.Status)
	}
	rows := make([]sim.Joints, len(reply.Position))
	for i, row := range reply.Position {
		if len(row) != len(rows[i]) {
			return nil, fmt.Errorf("row %d has %d joints, not %d", i, len(row), len(rows[i]))
		}
		rows[i] = sim.Joints(row)
	}
	return rows, nil
}

func post[Reply, Request any](ctx context.Context, c Client, route string, body Request) (reply Reply, err error) {
	data, err := json.Marshal(body)
	if err != nil {
		return reply, err
	}
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	data, err = exchange(ctx, strings.TrimRight(c.Address, "/")+route, data)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return reply, fmt.Errorf("%s gave no reply in %s", route, c.Timeout)
	case err != nil:
		return reply, err
	case json.Unmarshal(data, &reply) != nil:
		return reply, fmt.Errorf("%s answered %.80q, which is no planner's reply", route, data)
	}
	return reply, nil
}

func exchange(ctx context.Context, url string, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	// Only the configured address is ever contacted.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered with HTTP %d", request.URL.Path, response.StatusCode)
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, maxReply+1))
	if len(data) > maxReply {
		return nil, fmt.Errorf("the reply is longer than the limit of %d bytes", maxReply)
	}
	return data, err
}
